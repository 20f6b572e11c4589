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

Examiner *examiner_new(Subject *subject) {
    Examiner *examiner = allocate(1, sizeof *examiner);
    examiner->subject = subject;
    examiner->reference =
        subject->backend && subject->backend != arb_mailbox() ? arb_mailbox() : arb_bitboard();
    examiner->last = examiner->last_end = examiner->previous = arb_start_position();
    return examiner;
}

Examiner *examiner_clone(const Examiner *examiner) {
    Examiner *clone = examiner_new(subject_clone(examiner->subject));
    clone->conventions = examiner->conventions;
    clone->pace = examiner->pace;
    clone->seconds_per_node = examiner->seconds_per_node;
    clone->give_up_at = examiner->give_up_at;
    return clone;
}

void examiner_close(Examiner *examiner) {
    if (examiner)
        subject_close(examiner->subject);
    free(examiner);
}

bool must_give_up(const Examiner *examiner) {
    return interrupted() || *examiner->lost ||
           (examiner->give_up_at > 0 && seconds_now() > examiner->give_up_at);
}

uint64_t reference_count(const Examiner *examiner, const Case *line, unsigned depth) {
    arb_state state;
    case_state_at(line, line->length, examiner->reference, &state);
    return arb_count(&state, depth);
}

arb_position reference_position(const Examiner *examiner, const Case *line, size_t plies) {
    arb_state state;
    arb_position position;
    case_state_at(line, plies, examiner->reference, &state);
    arb_store(&state, &position);
    return position;
}

/* A slow subject is not a hung one: the limit grows with the work and with its own pace. */
static double time_limit(const Examiner *examiner, const Query *query, uint64_t nodes) {
    const double asked = examiner->subject->spec.timeout;
    const double ordinary = fmax(asked > 0 ? asked : default_timeout, 4 * examiner->pace);
    const double by_pace = least_timeout + PACE_MARGIN * examiner->pace;
    double work = PACE_MARGIN * (examiner->seconds_per_node * (double)nodes +
                                 examiner->pace * (double)query->line.length / 100);
    if (examiner->give_up_at > 0)
        work = fmin(work, fmax(0, examiner->give_up_at - seconds_now()));
    return (examiner->hurried ? fmin(ordinary, by_pace) : ordinary) + work + examiner->extra_time;
}

static void note_pace(Examiner *examiner, const Query *query, uint64_t nodes, double seconds) {
    /* A moving average, so that one restart or one busy moment does not set the pace for good. */
    if (nodes <= SMALL_COUNT && query->line.length < 100)
        examiner->pace = examiner->pace > 0 ? 0.8 * examiner->pace + 0.2 * seconds : seconds;
    const double per_node = seconds / (double)(nodes + 1);
    if (nodes > 0 && (examiner->seconds_per_node == 0 || per_node < examiner->seconds_per_node))
        examiner->seconds_per_node = per_node;
}

static void put(Examiner *examiner, const Query *query, uint64_t nodes) {
    const Question question = {.topic = query->topic,
                               .line = &query->line,
                               .depth = query->depth,
                               .text = query->text,
                               .timeout = time_limit(examiner, query, nodes),
                               .continues = examiner->continues};
    const double started = seconds_now();
    subject_ask(examiner->subject, &question, &examiner->answer);
    examiner->continues = false;
    examiner->tally.questions++;
    if (examiner->answer.reply == REPLY_OK)
        note_pace(examiner, query, nodes, seconds_now() - started);
    if (examiner->answer.reply == REPLY_UNAVAILABLE)
        snprintf(examiner->lost, sizeof examiner->lost, "%s",
                 *examiner->answer.text ? examiner->answer.text : "it does not start");
}

static void put_earlier(Examiner *examiner, const Query *query) {
    Query earlier = {.line = {.start = query->earlier}};
    if (aim_at_moves(examiner, &earlier))
        put(examiner, &earlier, 0);
}

const Judgement *ask_count(Examiner *examiner, const Query *query, uint64_t nodes) {
    if (examiner->afresh)
        subject_restart(examiner->subject);
    if (query->has_earlier)
        put_earlier(examiner, query);
    put(examiner, query, nodes);
    Trial *trial = &examiner->trial;
    trial->query = query;
    trial->answer = &examiner->answer;
    trial->conventions = &examiner->conventions;
    trial->spelling = &examiner->subject->spelling;
    trial->reference = examiner->reference;
    trial->nodes = nodes;
    trial->judgement = &examiner->judgement;
    judge(trial);

    if (memcmp(&examiner->last, &query->line.start, sizeof examiner->last) != 0) {
        examiner->previous = examiner->last_end;
        examiner->last = query->line.start;
    }
    examiner->last_end = examiner->judgement.compared ? trial->position : query->line.start;
    Tally *tally = &examiner->tally;
    tally->compared[query->topic] += examiner->judgement.compared;
    tally->unanswered[query->topic] += examiner->answer.reply == REPLY_UNSUPPORTED;
    tally->divides += examiner->judgement.compared && examiner->answer.divided;
    if (query->topic == ASK_STATUS && examiner->judgement.compared)
        tally->statuses |= examiner->answer.statuses_known;
    return &examiner->judgement;
}

const Judgement *ask(Examiner *examiner, const Query *query) {
    return ask_count(
        examiner, query,
        query->topic == ASK_COUNT ? reference_count(examiner, &query->line, query->depth) : 0);
}

bool aim_at_moves(const Examiner *examiner, Query *query) {
    static const Topic topics[] = {ASK_MOVES, ASK_COUNT, ASK_SAN};
    query->depth = 1;
    *query->text = '\0';
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        query->topic = topics[i];
        if (subject_answers(examiner->subject, topics[i]))
            return true;
    }
    return false;
}

bool moves_are_right(Examiner *examiner, const Case *line) {
    Query query = {.line = *line};
    if (!aim_at_moves(examiner, &query))
        return false;
    const Judgement *judgement = ask(examiner, &query);
    return judgement->compared && judgement->count == 0;
}

void descend(const Examiner *examiner, Case *line, arb_move move) {
    case_push(line, move);
    if (!examiner->subject->plays_moves) {
        const arb_position end = reference_position(examiner, line, line->length);
        case_reset(line, &end);
    }
}
