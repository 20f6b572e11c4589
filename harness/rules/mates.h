/* Mates in one, and whether a move leads to a forced mate. */
#ifndef HARNESS_RULES_MATES_H
#define HARNESS_RULES_MATES_H

#include <arbiter/state.h>

/* The same move, or promotions of the same pawn on the same square. */
static inline bool moves_share_squares(arb_move one, arb_move other) {
    return arb_move_from(one) == arb_move_from(other) && arb_move_to(one) == arb_move_to(other);
}

bool move_mates(const arb_state *state, arb_move move);

/* The move that mates at once, if no other does but for further promotions of the same pawn; of
 * those, the strongest. Otherwise ARB_NO_MOVE. */
arb_move only_mate(const arb_state *state);

/* The same for the only legal move. */
arb_move only_move(const arb_state *state);

/* Whether the legal `move` mates by force within `moves` moves, itself included. */
bool move_forces_mate(const arb_state *state, arb_move move, unsigned moves);

#endif
