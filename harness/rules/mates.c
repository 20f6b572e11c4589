#include "harness/rules/mates.h"

bool move_mates(const arb_state *state, arb_move move) {
    arb_state next;
    arb_play(state, move, &next);
    return arb_in_check(&next) && arb_count(&next, 1) == 0;
}

static arb_move only_one(const arb_state *state, bool must_mate) {
    arb_move_list legal;
    arb_move found = ARB_NO_MOVE;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        if (must_mate && !move_mates(state, move))
            continue;
        if (found != ARB_NO_MOVE && !moves_share_squares(found, move))
            return ARB_NO_MOVE;
        if (found == ARB_NO_MOVE || arb_promotion_of(move) > arb_promotion_of(found))
            found = move;
    }
    return found;
}

arb_move only_mate(const arb_state *state) {
    return only_one(state, true);
}

arb_move only_move(const arb_state *state) {
    return only_one(state, false);
}

static bool can_force_mate(const arb_state *state, unsigned moves) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++)
        if (move_forces_mate(state, legal.moves[i], moves))
            return true;
    return false;
}

bool move_forces_mate(const arb_state *state, arb_move move, unsigned moves) {
    if (moves <= 1)
        return move_mates(state, move);
    arb_state next, after_reply;
    arb_move_list replies;
    arb_play(state, move, &next);
    arb_legal_moves(&next, &replies);
    for (size_t i = 0; i < replies.count; i++) {
        arb_play(&next, replies.moves[i], &after_reply);
        if (!can_force_mate(&after_reply, moves - 1))
            return false;
    }
    return replies.count > 0 || arb_in_check(&next);
}
