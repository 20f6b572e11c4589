#include "harness/judge/session.h"

#include "harness/judge/choices.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_COUNT = 2000 };
static const double PACE_MARGIN = 20;
static const double least_timeout = 0.15;

Session *session_new(Subject *subject) {
    struct {
        Session session;
        Conventions conventions;
        Ledger ledger;
        SessionHistory history;
    } *whole = allocate(1, sizeof *whole);
    const bool is_bitboard = subject->backend && subject->backend != arb_mailbox();
    whole->history.last = whole->history.last_end = whole->history.previous = arb_start_position();
    whole->session = (Session){.subject = subject,
                               .reference = is_bitboard ? arb_mailbox() : arb_bitboard(),
                               .conventions = &whole->conventions,
                               .ledger = &whole->ledger,
                               .history = &whole->history};
    return &whole->session;
}

Session *session_clone(const Session *session) {
    Session *clone = session_new(subject_clone(session->subject));
    *clone->conventions = *session->conventions;
    clone->history->pace = session->history->pace;
    clone->history->seconds_per_node = session->history->seconds_per_node;
    clone->give_up_at = session->give_up_at;
    return clone;
}

void session_close(Session *session) {
    if (!session)
        return;
    subject_close(session->subject);
    log_release(session->history->log);
    log_release(session->history->before_mismatch);
    free(session);
}

Session session_on(const Session *session, Subject *path) {
    Session copy = *session;
    copy.subject = path ? path : session->subject;
    return copy;
}

void session_restart(const Session *session) {
    subject_restart(session->subject);
    log_release(session->history->log);
    session->history->log = NULL;
}

Criteria session_criteria(const Session *session) {
    return (Criteria){session->subject, session->reference, session->conventions};
}

bool session_takes(const Session *session, const Case *test_case) {
    const Subject *subject = session->subject;
    return subject->backend || (subject_can_start(subject, test_case) &&
                                (subject->plays_moves || test_case->length == 0) &&
                                (!subject->loads_fen || arb_is_ordinary(&test_case->start, NULL)));
}

bool can_skip_ahead(const Session *session, const Case *test_case) {
    return session->subject->loads_fen &&
           (session->conventions->fens == FENS_TRUSTED || !case_is_from_start(test_case));
}

bool must_give_up(const Session *session) {
    return interrupted() || *session->history->lost ||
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

double ordinary_time_limit(const Session *session) {
    const double asked = session->subject->spec.timeout;
    return fmax(asked > 0 ? asked : DEFAULT_TIMEOUT, 4 * session->history->pace);
}

/* A slow subject is not a hung one: the limit grows with the work and with its own pace. */
static double time_limit(const Session *session, const Question *question, uint64_t nodes) {
    const double ordinary = ordinary_time_limit(session);
    const double by_pace = least_timeout + PACE_MARGIN * session->history->pace;
    double work = PACE_MARGIN * (session->history->seconds_per_node * (double)nodes +
                                 session->history->pace * (double)question->test_case.length / 100);
    if (session->give_up_at > 0)
        work = fmin(work, fmax(0, session->give_up_at - seconds_now()));
    return (session->hurried ? fmin(ordinary, by_pace) : ordinary) + work + session->extra_time;
}

static void note_pace(SessionHistory *history, const Question *question, uint64_t nodes,
                      double seconds) {
    /* A moving average, so that one restart or one busy moment does not set the pace for good. */
    if (nodes <= SMALL_COUNT && question->test_case.length < 100)
        history->pace = history->pace > 0 ? 0.8 * history->pace + 0.2 * seconds : seconds;
    const double per_node = seconds / (double)(nodes + 1);
    if (nodes > 0 && (history->seconds_per_node == 0 || per_node < history->seconds_per_node))
        history->seconds_per_node = per_node;
}

static void put(const Session *session, const Question *question, uint64_t nodes,
                Response *response) {
    const Criteria criteria = session_criteria(session);
    const bool converses = question_kind(question->topic)->converse != NULL;
    Answer *answer = &response->answer;
    Question timed = *question;
    timed.timeout = response->time_limit = time_limit(session, question, nodes);
    const double started = seconds_now();
    if (converses)
        judge_conversation(&criteria, session->subject, &timed, answer, &response->judgement);
    else
        subject_ask(session->subject, &timed, answer);
    response->seconds = seconds_now() - started;
    session->ledger->questions++;
    session->ledger->seconds_lost += answer->reply == REPLY_HUNG ? response->seconds : 0;
    if (answer->reply == REPLY_OK && !converses)
        note_pace(session->history, question, nodes, response->seconds);
    if (!converses)
        judge(&criteria, question, answer, nodes, &response->judgement);
    if (answer->reply == REPLY_UNAVAILABLE)
        snprintf(session->history->lost, sizeof session->history->lost, "%s",
                 *answer->text ? answer->text : "it does not start");
}

void session_put(const Session *session, const Question *question, Answer *answer) {
    Response response;
    put(session, question, 0, &response);
    memcpy(answer, &response.answer, offsetof(Answer, listed));
}

static QuestionEnd end_of(const Subject *subject, const Question *question,
                          const Response *response) {
    const Reply reply = response->answer.reply;
    if (response->judgement.compared)
        return END_COMPARED;
    if (reply == REPLY_HUNG)
        return END_TIMED_OUT;
    if (response->judgement.count > 0 || reply == REPLY_UNAVAILABLE)
        return END_FAILED;
    const bool says_nothing =
        reply == REPLY_OK && question->topic == ASK_STATUS && !response->answer.statuses_known;
    return says_nothing || (reply == REPLY_UNSUPPORTED && subject_promises(subject, question))
               ? END_DECLINED
               : END_SKIPPED;
}

static void add_if_partly_right(QuestionList *list, Question question, const Judgement *judgement) {
    for (size_t i = 0; i < judgement->count; i++) {
        const char *focus = judgement->mismatches[i].focus;
        const size_t length = strlen(question.text);
        if (topic_takes_text(question.topic) || !*focus ||
            length + strlen(focus) + 2 > sizeof question.text)
            return;
        snprintf(question.text + length, sizeof question.text - length, "%s%s", length ? " " : "",
                 focus);
    }
    question_list_add(list, &question);
}

static void add_to_log(const Session *session, const Question *question, const Response *response) {
    SessionHistory *history = session->history;
    const Judgement *judgement = &response->judgement;
    if (session->answered_rightly && judgement->compared)
        add_if_partly_right(session->answered_rightly, *question, judgement);
    if (judgement->count > 0) {
        log_release(history->before_mismatch);
        history->before_mismatch = log_hold(history->log);
    }
    if (!reply_is_survived(response->answer.reply))
        session_restart(session);
    else if (session->subject->methods->restart)
        history->log = log_with(history->log, question);
}

static void enter(const Session *session, const Question *question, const Response *response) {
    SessionHistory *history = session->history;
    Ledger *ledger = session->ledger;
    const bool compared = response->judgement.compared;
    if (memcmp(&history->last, &question->test_case.start, sizeof history->last) != 0) {
        history->previous = history->last_end;
        history->last = question->test_case.start;
    }
    history->last_end = compared ? response->judgement.position : question->test_case.start;
    const QuestionEnd end = end_of(session->subject, question, response);
    ledger_add(ledger, question->topic, end, 1);
    if (end == END_DECLINED)
        ledger_add_gap(ledger, GAP_DECLINED, question, "");
    ledger->excused += response->judgement.excused;
    ledger->divides += compared && response->answer.divided;
    ledger->statuses |= compared ? response->answer.statuses_known : 0;
}

const Judgement *ask_count(const Session *session, const Question *question, uint64_t nodes,
                           Response *response) {
    if (session->afresh)
        session_restart(session);
    Question earlier = {.test_case = {.start = question->earlier}};
    if (question->has_earlier && !aim_at_moves(session, &earlier))
        earlier.topic = ASK_BEST_MOVE;
    if (question->has_earlier)
        put(session, &earlier, 0, response);
    if (question->topic == ASK_BEST_MOVE)
        ask_choice(session, question, response);
    else
        put(session, question, nodes, response);
    enter(session, question, response);
    add_to_log(session, question, response);
    return &response->judgement;
}

const Judgement *ask(const Session *session, const Question *question, Response *response) {
    const bool counts = question->topic == ASK_COUNT;
    return ask_count(session, question,
                     counts ? reference_count(session, &question->test_case, question->depth) : 0,
                     response);
}

bool enter_if_right(const Session *session, const Question *question, Response *response) {
    const Criteria criteria = session_criteria(session);
    const bool counts = question->topic == ASK_COUNT;
    judge(&criteria, question, &response->answer,
          counts ? reference_count(session, &question->test_case, question->depth) : 0,
          &response->judgement);
    if (!response->judgement.compared || response->judgement.count > 0)
        return false;
    session->ledger->questions++;
    enter(session, question, response);
    add_to_log(session, question, response);
    return true;
}

bool shows_mismatch(const Session *session, const Question *question, Mismatch *mismatch) {
    Response response;
    const Mismatch *shown = same_mismatch(ask(session, question, &response), mismatch);
    if (shown)
        *mismatch = *shown;
    return shown != NULL;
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

bool moves_are_right(const Session *session, const Case *test_case) {
    Question question = {.test_case = *test_case};
    if (!aim_at_moves(session, &question))
        return only_searches(session->subject) && choices_are_right(session, test_case);
    Response response;
    const Judgement *judgement = ask(session, &question, &response);
    return judgement->compared && judgement->count == 0;
}

void descend(const Session *session, Case *test_case, arb_move move) {
    case_push(test_case, move);
    if (!session->subject->plays_moves) {
        const arb_position end = reference_position(session, test_case, test_case->length);
        case_reset(test_case, &end);
    }
}
