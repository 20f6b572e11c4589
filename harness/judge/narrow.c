/* From a wrong total, or a failure during a count, to the position where it starts. */
#include "harness/judge/sighting.h"
#include "harness/support/system.h"

enum { MOST_SUSPECTS = 6 };

/* The moves whose line of the divide is wrong or, with no divide to go by, all of them. */
static void find_suspects(const Session *session, const Question *question,
                          arb_move_list *suspects) {
    const Answer *answer = &session->answer;
    arb_state state;
    case_state_at(&question->test_case, question->test_case.length, session->reference, &state);
    suspects->count = 0;
    const bool has_divide = answer->reply == REPLY_OK && answer->divided;
    for (size_t i = 0; has_divide && i < answer->listed_count && suspects->count < MOST_SUSPECTS;
         i++) {
        const arb_move move = listed_move(&session->trial, answer->listed[i].text);
        if (move == ARB_NO_MOVE)
            continue;
        arb_state next;
        arb_play(&state, move, &next);
        if (arb_count(&next, question->depth - 1) != answer->listed[i].nodes)
            suspects->moves[suspects->count++] = move;
    }
    if (suspects->count == 0)
        arb_legal_moves(&state, suspects);
}

typedef enum { AGREES, DIFFERS, EXCUSED } Outcome;

static Outcome outcome_of(const Judgement *judgement) {
    return judgement->count > 0 ? DIFFERS : judgement->compared ? AGREES : EXCUSED;
}

static Outcome follow(Session *session, Question *question, Random *random);

/* The same position, asked for less. */
static Outcome try_shallower(Session *session, Question *question, Random *random) {
    const unsigned depth = question->depth;
    Outcome outcome = AGREES;
    if (subject_answers(session->subject, ASK_MOVES)) {
        question->topic = ASK_MOVES;
        question->depth = 1;
        if ((outcome = outcome_of(ask(session, question))) != AGREES)
            return outcome;
    }
    question->topic = ASK_COUNT;
    for (question->depth = 1; question->depth < depth; question->depth++) {
        outcome = outcome_of(ask(session, question));
        if (outcome != AGREES)
            return outcome == DIFFERS ? follow(session, question, random) : outcome;
    }
    return AGREES;
}

/* From a random suspect on, so that a frequent fault does not always win. */
static Outcome try_children(Session *session, Question *question, const arb_move_list *suspects,
                            Random *random) {
    Question child = {0};
    Outcome worst = AGREES;
    const size_t first = (size_t)random_below(random, (int)suspects->count + 1);
    for (size_t i = 0; i < suspects->count && worst != DIFFERS; i++) {
        question_copy(&child, question);
        descend(session, &child.test_case, suspects->moves[(first + i) % suspects->count]);
        child.depth--;
        Outcome outcome = must_give_up(session) ? EXCUSED : outcome_of(ask(session, &child));
        if (outcome == DIFFERS)
            outcome = follow(session, &child, random);
        if (outcome == DIFFERS)
            question_copy(question, &child);
        worst = outcome == AGREES ? worst : outcome;
    }
    case_free(&child.test_case);
    return worst;
}

static Outcome follow(Session *session, Question *question, Random *random) {
    const Flaw flaw = session->judgement.flaws[0];
    if (flaw.kind < FLAW_TOO_FEW)
        return DIFFERS;
    arb_move_list suspects;
    suspects.count = 0;
    if (question->depth > 1)
        find_suspects(session, question, &suspects);
    const double started = seconds_now();
    const bool was_hurried = session->hurried;
    session->hurried |= flaw.kind == FLAW_HUNG;
    Outcome outcome = try_shallower(session, question, random);
    if (outcome == AGREES)
        outcome = try_children(session, question, &suspects, random);
    session->hurried = was_hurried;
    if (outcome != AGREES)
        return outcome;

    /* Every part is right, so the fault needs the whole: a bad undo or a cache, or just time. */
    if (flaw.kind == FLAW_HUNG && question->depth > 1) {
        session->extra_time = 5 * (seconds_now() - started);
        outcome = outcome_of(ask(session, question));
        session->extra_time = 0;
        return outcome;
    }
    session->judgement.flaws[0] = flaw;
    session->judgement.count = 1;
    return DIFFERS;
}

bool narrow(Session *session, Question *question, Random *random) {
    const bool had_hung = session->judgement.flaws[0].kind == FLAW_HUNG;
    if (follow(session, question, random) == DIFFERS)
        return true;
    session->tally.too_slow += had_hung && !session->hurried;
    return false;
}
