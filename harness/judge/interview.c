#include "harness/judge/interview.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_COUNT = 2000 };
static const double PACE_MARGIN = 20;
static const double least_timeout = 0.25;
static const double default_timeout = 5;

Session *session_new(Subject *subject) {
    Session *session = allocate(1, sizeof *session);
    session->subject = subject;
    session->reference =
        subject->backend && subject->backend != arb_mailbox() ? arb_mailbox() : arb_bitboard();
    session->last = session->last_end = session->previous = arb_start_position();
    return session;
}

Session *session_clone(const Session *session) {
    Session *clone = session_new(subject_clone(session->subject));
    clone->conventions = session->conventions;
    clone->pace = session->pace;
    clone->seconds_per_node = session->seconds_per_node;
    clone->give_up_at = session->give_up_at;
    return clone;
}

void session_close(Session *session) {
    if (session)
        subject_close(session->subject);
    free(session);
}

bool must_give_up(const Session *session) {
    return interrupted() || *session->lost ||
           (session->give_up_at > 0 && seconds_now() > session->give_up_at);
}

uint64_t reference_count(const Session *session, const Case *test_case, unsigned depth) {
    arb_state state;
    case_state_at(test_case, test_case->length, session->reference, &state);
    return arb_count(&state, depth);
}

arb_position reference_position(const Session *session, const Case *test_case, size_t plies) {
    arb_state state;
    arb_position position;
    case_state_at(test_case, plies, session->reference, &state);
    arb_store(&state, &position);
    return position;
}

/* A slow subject is not a hung one: the limit grows with the work and with its own pace. */
static double time_limit(const Session *session, const Question *question, uint64_t nodes) {
    const double asked = session->subject->spec.timeout;
    const double ordinary = fmax(asked > 0 ? asked : default_timeout, 4 * session->pace);
    const double by_pace = least_timeout + PACE_MARGIN * session->pace;
    double work = PACE_MARGIN * (session->seconds_per_node * (double)nodes +
                                 session->pace * (double)question->test_case.length / 100);
    if (session->give_up_at > 0)
        work = fmin(work, fmax(0, session->give_up_at - seconds_now()));
    return (session->hurried ? fmin(ordinary, by_pace) : ordinary) + work + session->extra_time;
}

static void note_pace(Session *session, const Question *question, uint64_t nodes, double seconds) {
    /* A moving average, so that one restart or one busy moment does not set the pace for good. */
    if (nodes <= SMALL_COUNT && question->test_case.length < 100)
        session->pace = session->pace > 0 ? 0.8 * session->pace + 0.2 * seconds : seconds;
    const double per_node = seconds / (double)(nodes + 1);
    if (nodes > 0 && (session->seconds_per_node == 0 || per_node < session->seconds_per_node))
        session->seconds_per_node = per_node;
}

static void put(Session *session, const Question *question, uint64_t nodes) {
    Question posed = *question;
    posed.timeout = time_limit(session, question, nodes);
    posed.continues = session->continues;
    const double started = seconds_now();
    subject_ask(session->subject, &posed, &session->answer);
    session->continues = false;
    session->tally.questions++;
    if (session->answer.reply == REPLY_OK)
        note_pace(session, question, nodes, seconds_now() - started);
    if (session->answer.reply == REPLY_UNAVAILABLE)
        snprintf(session->lost, sizeof session->lost, "%s",
                 *session->answer.text ? session->answer.text : "it does not start");
}

static void put_earlier(Session *session, const Question *question) {
    Question earlier = {.test_case = {.start = question->earlier}};
    if (aim_at_moves(session, &earlier))
        put(session, &earlier, 0);
}

const Judgement *ask_count(Session *session, const Question *question, uint64_t nodes) {
    if (session->afresh)
        subject_restart(session->subject);
    if (question->has_earlier)
        put_earlier(session, question);
    put(session, question, nodes);
    Trial *trial = &session->trial;
    trial->question = question;
    trial->answer = &session->answer;
    trial->conventions = &session->conventions;
    trial->spelling = &session->subject->spelling;
    trial->reference = session->reference;
    trial->nodes = nodes;
    trial->judgement = &session->judgement;
    judge(trial);

    if (memcmp(&session->last, &question->test_case.start, sizeof session->last) != 0) {
        session->previous = session->last_end;
        session->last = question->test_case.start;
    }
    session->last_end = session->judgement.compared ? trial->position : question->test_case.start;
    Tally *tally = &session->tally;
    tally->compared[question->topic] += session->judgement.compared;
    tally->unanswered[question->topic] += session->answer.reply == REPLY_UNSUPPORTED;
    tally->divides += session->judgement.compared && session->answer.divided;
    if (question->topic == ASK_STATUS && session->judgement.compared)
        tally->statuses |= session->answer.statuses_known;
    return &session->judgement;
}

const Judgement *ask(Session *session, const Question *question) {
    return ask_count(session, question,
                     question->topic == ASK_COUNT
                         ? reference_count(session, &question->test_case, question->depth)
                         : 0);
}

bool aim_at_moves(const Session *session, Question *question) {
    static const Topic topics[] = {ASK_MOVES, ASK_COUNT, ASK_SAN};
    question->depth = 1;
    *question->text = '\0';
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        question->topic = topics[i];
        if (subject_answers(session->subject, topics[i]))
            return true;
    }
    return false;
}

bool moves_are_right(Session *session, const Case *test_case) {
    Question question = {.test_case = *test_case};
    if (!aim_at_moves(session, &question))
        return false;
    const Judgement *judgement = ask(session, &question);
    return judgement->compared && judgement->count == 0;
}

void descend(const Session *session, Case *test_case, arb_move move) {
    case_push(test_case, move);
    if (!session->subject->plays_moves) {
        const arb_position end = reference_position(session, test_case, test_case->length);
        case_reset(test_case, &end);
    }
}
