#include "harness/questions/question.h"
#include "harness/shrink/shrinker.h"

bool is_spent(const Shrinker *shrinker) {
    return shrinker->goal->is_spent(shrinker->goal->context);
}

Case *new_candidate(Shrinker *shrinker, const arb_position *start) {
    const arb_position kept = *start; /* it may be the old candidate's own */
    question_copy(&shrinker->candidate, shrinker->best);
    case_reset(&shrinker->candidate.test_case, &kept);
    return &shrinker->candidate.test_case;
}

bool try_candidate(Shrinker *shrinker) {
    const ShrinkGoal *goal = shrinker->goal;
    Question *candidate = &shrinker->candidate;
    if (is_spent(shrinker) || !question_fits(candidate))
        return false;
    const bool is_ordinary = arb_is_ordinary(&candidate->test_case.start, NULL);
    if ((shrinker->is_ordinary && !is_ordinary) ||
        !goal->still_fails(goal->context, shrinker->best, candidate))
        return false;
    shrinker->is_ordinary = is_ordinary;
    question_copy(shrinker->best, candidate);
    return true;
}

/* A king's step, unless that would cost a castling right. */
static arb_move waiting_move(const arb_state *state) {
    arb_position position;
    arb_move_list legal;
    arb_store(state, &position);
    arb_legal_moves(state, &legal);
    const arb_color us = arb_turn(&position);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_square from = arb_move_from(legal.moves[i]);
        const bool is_king = type_on(&position, from) == ARB_KING;
        if (!position.board[arb_move_to(legal.moves[i])] && is_king != has_rights(&position, us) &&
            from != position.castling[us][ARB_KINGSIDE] &&
            from != position.castling[us][ARB_QUEENSIDE])
            return legal.moves[i];
    }
    return ARB_NO_MOVE;
}

bool try_start(Shrinker *shrinker, const arb_position *start) {
    const Case *best = &shrinker->best->test_case;
    arb_state state;
    if (is_spent(shrinker) || !arb_load(&state, shrinker->goal->backend, start, NULL))
        return false;
    Case *test_case = new_candidate(shrinker, start);
    for (size_t ply = 0; ply < best->length; ply++) {
        const arb_move move =
            arb_is_legal(&state, best->moves[ply]) ? best->moves[ply] : waiting_move(&state);
        if (move == ARB_NO_MOVE)
            return false;
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
    return try_candidate(shrinker);
}
