#include "harness/judge/cause.h"
#include "harness/judge/shrinker.h"

#include <string.h>

/* A subject that takes no FEN replays the game for each question, which is far slower. */
enum { MOST_QUESTIONS = 2500, MOST_REPLAYS = 120 };

bool is_spent(const Shrinker *shrinker) {
    return shrinker->examiner->tally.questions >= shrinker->last_question ||
           must_give_up(shrinker->examiner);
}

Case *new_candidate(Shrinker *shrinker, const arb_position *start) {
    const arb_position kept = *start; /* it may be the old candidate's own */
    query_copy(&shrinker->candidate, &shrinker->best->query);
    case_reset(&shrinker->candidate.line, &kept);
    return &shrinker->candidate.line;
}

static const Flaw *flaw_of_same_cause(const Shrinker *shrinker) {
    const Examiner *examiner = shrinker->examiner;
    const Sighting *best = shrinker->best;
    Cause (*const cause_of)(const Examiner *, const Query *, const Flaw *) =
        shrinker->is_settled ? settled_cause : apparent_cause;
    const Cause wanted = cause_of(examiner, &best->query, &best->flaw);
    for (size_t i = 0; i < examiner->judgement.count; i++) {
        const Flaw *flaw = &examiner->judgement.flaws[i];
        if (strcmp(cause_of(examiner, &shrinker->candidate, flaw).id, wanted.id) == 0)
            return flaw;
    }
    return NULL;
}

/* A deep count is narrowed again each time, or shrinking would slide into any other fault. */
static const Flaw *flaw_shown(Shrinker *shrinker) {
    Query *candidate = &shrinker->candidate;
    const Flaw *wanted = &shrinker->best->flaw;
    const Judgement *judgement = ask(shrinker->examiner, candidate);
    if (judgement->count == 0)
        return NULL;
    if (candidate->topic == ASK_COUNT && candidate->depth > 1) {
        if (!narrow(shrinker->examiner, candidate, &shrinker->random))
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
    Query *candidate = &shrinker->candidate;
    const arb_position *start = &candidate->line.start;
    if (is_spent(shrinker) ||
        (candidate->topic == ASK_UNDO && candidate->line.length < candidate->depth))
        return false;
    const bool is_ordinary = arb_is_ordinary(start, NULL);
    const Flaw *flaw = is_ordinary || !shrinker->is_ordinary ? flaw_shown(shrinker) : NULL;
    if (!flaw)
        return false;
    shrinker->is_ordinary = is_ordinary;
    shrinker->best->flaw = *flaw;
    query_copy(&shrinker->best->query, candidate);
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
    const Case *best = &shrinker->best->query.line;
    arb_state state;
    if (is_spent(shrinker) || !arb_load(&state, shrinker->examiner->reference, start, NULL))
        return false;
    Case *line = new_candidate(shrinker, start);
    for (size_t ply = 0; ply < best->length; ply++) {
        const arb_move move =
            arb_is_legal(&state, best->moves[ply]) ? best->moves[ply] : waiting_move(&state);
        if (move == ARB_NO_MOVE)
            return false;
        case_push(line, move);
        arb_play(&state, move, &state);
    }
    return try_candidate(shrinker);
}

static void shrink_to_fixed_point(Shrinker *shrinker) {
    for (bool smaller = true; smaller && !is_spent(shrinker);) {
        smaller = shrink_moves(shrinker);
        if (!can_skip_ahead(shrinker->examiner, &shrinker->best->query.line))
            continue;
        smaller |= shrink_position(shrinker);
        smaller = smaller || (shrinker->is_settled && shrink_position_thoroughly(shrinker));
    }
}

void shrink(Examiner *examiner, Sighting *sighting) {
    if (sighting->query.topic == ASK_ACCEPTS_FEN)
        return;
    Shrinker shrinker = {.examiner = examiner,
                         .best = sighting,
                         .is_ordinary = arb_is_ordinary(&sighting->query.line.start, NULL),
                         .last_question =
                             examiner->tally.questions +
                             (examiner->subject->loads_fen ? MOST_QUESTIONS : MOST_REPLAYS)};
    const bool was_hurried = examiner->hurried;
    examiner->hurried |= sighting->flaw.kind == FLAW_HUNG;
    shrink_to_fixed_point(&shrinker);
    shrinker.is_settled = true;
    shrink_to_fixed_point(&shrinker);
    examiner->hurried = was_hurried;
    case_free(&shrinker.candidate.line);
}
