/* Every ordinary position of some material, such as "KRvKP": each placement, side to move,
 * castling right and en passant square, with either colour holding the first set of pieces. */
#ifndef HARNESS_CASES_GENERATE_SWEEP_H
#define HARNESS_CASES_GENERATE_SWEEP_H

#include "harness/support/text.h"

#include <arbiter/types.h>

enum { MAX_SWEEP_PIECES = 6 };

typedef struct {
    arb_piece pieces[MAX_SWEEP_PIECES];
    size_t piece_count;
    bool is_symmetric; /* both sides have the same pieces, so swapping colours adds nothing */
    bool chess960;
    uint64_t placement, placement_count, stride;
    arb_position ready[1024]; /* of the present placement */
    size_t ready_count;
} Sweep;

/* Shard `shard` of `shards`, counted from 1. Together the shards cover the sweep exactly once. */
bool sweep_start(Sweep *sweep, const char *material, bool chess960, uint64_t shard, uint64_t shards,
                 Text *problem);

bool sweep_next(Sweep *sweep, arb_position *position);

#endif
