/* What a legal move does. */
#ifndef HARNESS_RULES_MOVE_TESTS_H
#define HARNESS_RULES_MOVE_TESTS_H

#include <arbiter/state.h>

typedef bool MoveTest(const arb_state *state, arb_move move);

/* Castling goes to the rook's square, but captures nothing. */
static inline bool move_captures(const arb_state *state, arb_move move) {
    return arb_kind_of(move) == ARB_EN_PASSANT ||
           (arb_kind_of(move) != ARB_CASTLING && arb_piece_on(state, arb_move_to(move)));
}

static inline bool move_gives_check(const arb_state *state, arb_move move) {
    arb_state next;
    arb_play(state, move, &next);
    return arb_in_check(&next);
}

#endif
