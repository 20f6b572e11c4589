/* The ordinary positions that have a few pieces on given squares. */
#ifndef HARNESS_CASES_GENERATE_PLACEMENT_H
#define HARNESS_CASES_GENERATE_PLACEMENT_H

#include <arbiter/types.h>

enum { MAX_SWEEP_PIECES = 6 };

typedef struct {
    arb_piece pieces[MAX_SWEEP_PIECES]; /* in rising order, with a king for each side */
    size_t count;
    bool is_symmetric; /* both sides have the same pieces, so swapping colours adds nothing */
} Material;

/* Four rooks have at most 16 sets of rights, each with two turns and two colours. */
typedef struct {
    size_t count;
    arb_position items[64];
} PositionList;

/* `placement` holds six bits for the square of each piece, the first lowest. Gives each side to
 * move, set of castling rights and en passant square, and the same with the colours swapped. */
void placement_expand(const Material *material, uint64_t placement, bool chess960,
                      PositionList *positions);

#endif
