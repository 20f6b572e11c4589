#include "harness/judge/cause.h"
#include "harness/judge/shrinker.h"

#include <string.h>

/* A subject that takes no FEN replays the game for each question, which is far slower. */
enum { MOST_QUESTIONS = 2500, MOST_REPLAYS = 120 };

bool is_spent(const Shrinker *shrinker) {
    return shrinker->session->tally.questions >= shrinker->last_question ||
           must_give_up(shrinker->session);
}

Case *new_candidate(Shrinker *shrinker, const arb_position *start) {
    const arb_position kept = *start; /* it may be the old candidate's own */
    question_copy(&shrinker->candidate, &shrinker->best->question);
    case_reset(&shrinker->candidate.test_case, &kept);
    return &shrinker->candidate.test_case;
}

static const Flaw *flaw_of_same_cause(const Shrinker *shrinker) {
    const Session *session = shrinker->session;
    const Sighting *best = shrinker->best;
    Cause (*const cause_of)(const Session *, const Question *, const Flaw *) =
        shrinker->is_settled ? settled_cause : apparent_cause;
    const Cause wanted = cause_of(session, &best->question, &best->flaw);
    for (size_t i = 0; i < session->judgement.count; i++) {
        const Flaw *flaw = &session->judgement.flaws[i];
        if (strcmp(cause_of(session, &shrinker->candidate, flaw).id, wanted.id) == 0)
            return flaw;
    }
    return NULL;
}

/* A deep count is narrowed again each time, or shrinking would slide into any other fault. */
static const Flaw *flaw_shown(Shrinker *shrinker) {
    Question *candidate = &shrinker->candidate;
    const Flaw *wanted = &shrinker->best->flaw;
    const Judgement *judgement = ask(shrinker->session, candidate);
    if (judgement->count == 0)
        return NULL;
    if (candidate->topic == ASK_COUNT && candidate->depth > 1) {
        if (!narrow(shrinker->session, candidate, &shrinker->random))
            return NULL;
        if (flaw_is_total(wanted->kind))
            return flaw_is_total(judgement->flaws[0].kind) && candidate->depth > 1
                       ? judgement->flaws
                       : NULL;
    }
    const Flaw *flaw = same_flaw(judgement, wanted);
    return flaw ? flaw : flaw_of_same_cause(shrinker);
}

bool try_candidate(Shrinker *shrinker) {
    Question *candidate = &shrinker->candidate;
    const arb_position *start = &candidate->test_case.start;
    if (is_spent(shrinker) ||
        (candidate->topic == ASK_UNDO && candidate->test_case.length < candidate->depth))
        return false;
    const bool is_ordinary = arb_is_ordinary(start, NULL);
    const Flaw *flaw = is_ordinary || !shrinker->is_ordinary ? flaw_shown(shrinker) : NULL;
    if (!flaw)
        return false;
    shrinker->is_ordinary = is_ordinary;
    shrinker->best->flaw = *flaw;
    question_copy(&shrinker->best->question, candidate);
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
    const Case *best = &shrinker->best->question.test_case;
    arb_state state;
    if (is_spent(shrinker) || !arb_load(&state, shrinker->session->reference, start, NULL))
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

static void shrink_to_fixed_point(Shrinker *shrinker) {
    for (bool smaller = true; smaller && !is_spent(shrinker);) {
        smaller = shrink_moves(shrinker);
        if (!can_skip_ahead(shrinker->session, &shrinker->best->question.test_case))
            continue;
        smaller |= shrink_position(shrinker);
        smaller = smaller || (shrinker->is_settled && shrink_position_thoroughly(shrinker));
    }
}

void shrink(Session *session, Sighting *sighting) {
    if (sighting->question.topic == ASK_ACCEPTS_FEN)
        return;
    Shrinker shrinker = {.session = session,
                         .best = sighting,
                         .is_ordinary = arb_is_ordinary(&sighting->question.test_case.start, NULL),
                         .last_question =
                             session->tally.questions +
                             (session->subject->loads_fen ? MOST_QUESTIONS : MOST_REPLAYS)};
    const bool was_hurried = session->hurried;
    session->hurried |= sighting->flaw.kind == FLAW_HUNG;
    shrink_to_fixed_point(&shrinker);
    shrinker.is_settled = true;
    shrink_to_fixed_point(&shrinker);
    session->hurried = was_hurried;
    case_free(&shrinker.candidate.test_case);
}
