#include "harness/judge/narrow.h"

#include "harness/questions/moves.h"
#include "harness/support/system.h"

enum { MOST_SUSPECTS = 6 };

/* The moves whose line of the divide is wrong or, with no divide to go by, all of them. */
static void find_suspects(const Session *session, const Question *question, const Answer *answer,
                          arb_move_list *suspects) {
    arb_state state;
    case_state_at(&question->test_case, question->test_case.length, session->reference, &state);
    arb_position position;
    arb_move_list legal;
    arb_store(&state, &position);
    arb_legal_moves(&state, &legal);
    suspects->count = 0;
    const bool has_divide = answer->reply == REPLY_OK && answer->divided;
    for (size_t i = 0; has_divide && i < answer->listed_count && suspects->count < MOST_SUSPECTS;
         i++) {
        const arb_move move = listed_move(&position, &legal, answer->listed[i].text);
        if (move == ARB_NO_MOVE)
            continue;
        arb_state next;
        arb_play(&state, move, &next);
        if (arb_count(&next, question->depth - 1) != answer->listed[i].nodes)
            suspects->moves[suspects->count++] = move;
    }
    if (suspects->count == 0)
        *suspects = legal;
}

typedef enum { AGREES, DIFFERS, EXCUSED, UNKNOWN } Outcome;

static Outcome outcome_of(const Judgement *judgement) {
    return judgement->count > 0  ? DIFFERS
           : judgement->compared ? AGREES
           : judgement->excused  ? EXCUSED
                                 : UNKNOWN;
}

static Outcome follow(const Session *session, Question *question, Response *response,
                      Random *random);

/* The same position, asked for less. */
static Outcome try_shallower(const Session *session, Question *question, Response *response,
                             Random *random) {
    const unsigned depth = question->depth;
    Outcome outcome = AGREES;
    if (subject_answers(session->subject, ASK_MOVES)) {
        question->topic = ASK_MOVES;
        question->depth = 1;
        if ((outcome = outcome_of(ask(session, question, response))) != AGREES)
            return outcome;
    }
    question->topic = ASK_COUNT;
    for (question->depth = 1; question->depth < depth; question->depth++) {
        outcome = outcome_of(ask(session, question, response));
        if (outcome != AGREES)
            return outcome == DIFFERS ? follow(session, question, response, random) : outcome;
    }
    return AGREES;
}

/* From a random suspect on, so that a frequent fault does not always win. */
static Outcome try_children(const Session *session, Question *question, Response *response,
                            const arb_move_list *suspects, Random *random) {
    Question child = {0};
    Outcome worst = AGREES;
    const size_t first = (size_t)random_below(random, (int)suspects->count + 1);
    for (size_t i = 0; i < suspects->count && worst != DIFFERS; i++) {
        question_copy(&child, question);
        descend(session, &child.test_case, suspects->moves[(first + i) % suspects->count]);
        child.depth--;
        Outcome outcome =
            must_give_up(session) ? UNKNOWN : outcome_of(ask(session, &child, response));
        if (outcome == DIFFERS)
            outcome = follow(session, &child, response, random);
        if (outcome == DIFFERS)
            question_copy(question, &child);
        worst = outcome == AGREES ? worst : outcome;
    }
    case_free(&child.test_case);
    return worst;
}

static Outcome follow(const Session *session, Question *question, Response *response,
                      Random *random) {
    const Mismatch mismatch = response->judgement.mismatches[0];
    if (mismatch_names_a_move(mismatch.kind))
        return DIFFERS;
    const double limit = response->time_limit;
    arb_move_list suspects;
    suspects.count = 0;
    if (question->depth > 1)
        find_suspects(session, question, &response->answer, &suspects);
    const double started = seconds_now();
    Session hurried = *session;
    hurried.hurried |= mismatch.kind == MISMATCH_HUNG;
    Outcome outcome = try_shallower(&hurried, question, response, random);
    if (outcome == AGREES)
        outcome = try_children(&hurried, question, response, &suspects, random);
    if (outcome != AGREES)
        return outcome;

    /* Every part is right, so the fault needs the whole: a bad undo or a cache, or just time. */
    if (mismatch.kind == MISMATCH_HUNG && question->depth > 1) {
        Session patient = *session;
        patient.extra_time = 5 * (seconds_now() - started);
        outcome = outcome_of(ask(&patient, question, response));
        /* An answer that comes at once was not slow the first time: the subject had stalled. */
        if (outcome != AGREES || session->hurried || response->seconds > limit / 4)
            return outcome;
    }
    response->judgement.mismatches[0] = mismatch;
    response->judgement.count = 1;
    return DIFFERS;
}

bool narrow(const Session *session, Question *question, Response *response, Random *random) {
    const Mismatch first = response->judgement.mismatches[0];
    const bool had_hung = first.kind == MISMATCH_HUNG;
    Question whole = {0};
    question_copy(&whole, question);
    const Outcome outcome = follow(session, question, response, random);
    /* What could not be followed stands as it was seen, but time that ran out proves no hang. */
    const bool stands = outcome == UNKNOWN && !had_hung;
    if (stands) {
        question_copy(question, &whole);
        response->judgement.mismatches[0] = first;
        response->judgement.count = 1;
    } else if (outcome == UNKNOWN && !interrupted()) {
        ledger_add_gap(session->ledger, GAP_TIMED_OUT, &whole, "");
    }
    session->ledger->too_slow += had_hung && outcome == AGREES && !session->hurried;
    case_free(&whole.test_case);
    return outcome == DIFFERS || stands;
}
