/* Every ordinary position of some material, such as "KRvKP": each placement, side to move,
 * castling right and en passant square, with either colour holding the first set of pieces. A
 * number, such as "4", stands for every class of material with up to so many pieces. */
#ifndef HARNESS_CASES_GENERATE_SWEEP_H
#define HARNESS_CASES_GENERATE_SWEEP_H

#include "harness/cases/generate/placement.h"
#include "harness/support/text.h"

enum { MAX_SWEEP_CLASSES = 511 /* of up to six pieces */, SWEEP_NAME_SIZE = 16 };

typedef struct {
    Material material;
    uint64_t first_placement; /* placements are numbered through all the classes */
} SweepClass;

/* A step is one placement of this shard, with all its positions. The value owns nothing. */
typedef struct {
    SweepClass classes[MAX_SWEEP_CLASSES];
    size_t class_count;
    char name[SWEEP_NAME_SIZE]; /* alike for all spellings of one sweep */
    bool chess960;
    uint64_t shard, shards;
    uint64_t step, step_count; /* `step` is the next to be taken */
    PositionList ready;        /* what is left of the step before it */
} Sweep;

/* Shard `shard` of `shards`, counted from 1. Together the shards cover the sweep exactly once. */
bool sweep_start(Sweep *sweep, const char *material, bool chess960, uint64_t shard, uint64_t shards,
                 Text *problem);

bool sweep_next(Sweep *sweep, arb_position *position);

/* The positions of any step, which may be none. Safe from many threads. */
void sweep_expand(const Sweep *sweep, uint64_t step, PositionList *positions);

#endif
