#include "harness/check/stretch.h"

#include "harness/check/screen.h"
#include "harness/subjects/child.h"
#include "harness/support/memory.h"
#include "harness/support/platform.h"
#include "harness/support/system.h"

#include <stdlib.h>
#include <string.h>

/* A sample of the steps gets the questions that the screen leaves out, and counts toward rule
 * coverage. */
enum { LEAST_SAMPLED = 256, RAREST_SAMPLE = 2048, PACE_MARGIN = 200 };

struct ScreenProcess {
    Child child;
    Answer failure;
};

bool sweeps_in_stretches(const CheckOptions *options, const Subject *subject) {
    return options->sweep && subject->spec.kind == SUBJECT_PLUGIN && platform_own_program() &&
           (subject->chess960 || !options->sweep->chess960) && options->depth <= 1 &&
           !options->cases && !subject->spec.transcript;
}

static void take_failing(Job *job, FailingCaseList *list) {
    FailingCaseList *all = &job->failing;
    if (list->count == 0)
        return;
    all->items = grow(all->items, &all->capacity, all->count + list->count, sizeof *all->items);
    memcpy(all->items + all->count, list->items, list->count * sizeof *list->items);
    all->count += list->count;
    list->count = 0;
}

/* Returns how many positions the step has. */
static uint64_t ask_step(Worker *worker, Job *job, uint64_t step) {
    Ledger *ledger = worker->session->ledger;
    const uint64_t cases = worker->cases, compared = ledger->positions;
    PositionList positions;
    sweep_expand(worker->options->sweep, step, &positions);
    for (size_t i = positions.count; i > 0; i--) {
        Job one = {
            .kind = JOB_SWEEP,
            .index = step * COUNT_OF(positions.items) + i,
            .generated = {.test_case = {.start = positions.items[i - 1]}, .theme = THEME_COUNT}};
        work_on(worker, &one);
        take_failing(job, &one.failing);
        job_free(&one);
    }
    worker->cases = cases; /* a step may be asked twice, so its stretch does the counting */
    ledger->positions = compared;
    return positions.count;
}

static bool must_stop(const Worker *worker, const Job *job) {
    const CheckOptions *options = worker->options;
    return is_past_deadline(worker->deadline) || *worker->session->history->lost ||
           (options->fail_fast && !options->baseline && job->failing.count > 0 &&
            job->failing.items[0].mismatch.kind == MISMATCH_HUNG);
}

/* False if the process did not live to reply; `failure` then says how it ended. */
static bool screen(Worker *worker, uint64_t step, uint64_t end, ScreenReply *reply) {
    const Session *session = worker->session;
    const Sweep *sweep = worker->options->sweep;
    Child *child = &worker->screen->child;
    const char *const argv[] = {platform_own_program(), SCREEN_COMMAND,
                                session->subject->spec.target, NULL};
    const bool is_running = child_is_running(child);
    if (!is_running && !child_start(child, argv, &worker->screen->failure))
        return false;
    /* A first step of its own keeps the patience that starting needs from the rest. */
    end = is_running ? end : step + 1;
    ScreenRequest request;
    memset(&request, 0, sizeof request); /* its padding is sent too */
    memcpy(request.sweep, sweep->name, sizeof request.sweep);
    request.shard = sweep->shard;
    request.shards = sweep->shards;
    request.chess960 = sweep->chess960;
    request.conventions = *session->conventions;
    request.spelling = session->subject->spelling;
    request.step = step;
    request.end = end;
    Text text = {0};
    screen_encode(&request, sizeof request, &text);
    child_send(child, text.data);
    text_free(&text);

    const double deadline = (is_running ? seconds_now() + session->subject->spec.timeout
                                        : child_start_deadline(child)) +
                            SCREEN_SECONDS + PACE_MARGIN * session->history->pace;
    char *line;
    const ChildEvent event = child_read(child, deadline, &line);
    if (event == CHILD_LINE && screen_decode(line, reply, sizeof *reply) && reply->step <= end &&
        reply->step + reply->is_suspect > step)
        return true;
    child_fail(child, event == CHILD_LINE ? CHILD_FLOODED : event, &worker->screen->failure);
    return false;
}

static void enter_screened(const Session *session, const ScreenReply *reply) {
    Ledger *ledger = session->ledger;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if ((session->subject->topics & SCREENED_TOPICS) >> topic & 1) {
            ledger_add(ledger, topic, END_COMPARED, reply->positions);
            ledger->questions += reply->positions;
        }
    ledger->statuses |= reply->statuses;
}

/* Asks the steps that the screen failed on. If the subject is right this time, the failure is still
 * a gap in the run. Returns the step that it has come to. */
static uint64_t ask_again(Worker *worker, Job *job, uint64_t step, uint64_t end, GapKind kind,
                          const char *remark) {
    Ledger *ledger = worker->session->ledger;
    const uint64_t others = ledger->questions - ledger->ends[END_COMPARED];
    const size_t failing = job->failing.count;
    PositionList positions = {.count = 0};
    for (uint64_t first = step; first < end && positions.count == 0; first++)
        sweep_expand(worker->options->sweep, first, &positions);
    for (; step < end && !must_stop(worker, job); step++)
        job->cases += ask_step(worker, job, step);
    const Question question = {
        .topic = ASK_MOVES,
        .test_case = {.start = positions.count ? positions.items[0] : arb_start_position()}};
    if (step == end && job->failing.count == failing &&
        (kind != GAP_WRONG || ledger->questions - ledger->ends[END_COMPARED] == others))
        ledger_add_gap(ledger, kind, &question, remark);
    return step;
}

static uint64_t screen_or_ask(Worker *worker, Job *job, uint64_t step) {
    ScreenReply reply;
    if (!screen(worker, step, job->end_step, &reply)) {
        const Answer *failure = &worker->screen->failure;
        char *remark = format_string("%s in a batch that began there", failure->failure);
        step = ask_again(worker, job, step, job->end_step,
                         failure->reply == REPLY_HUNG ? GAP_TIMED_OUT : GAP_FAILED, remark);
        free(remark);
        return step;
    }
    enter_screened(worker->session, &reply);
    job->cases += reply.positions;
    if (!reply.is_suspect)
        return reply.step;
    /* What went before may be the cause. */
    if (reply.previous < worker->options->sweep->step_count && job->failing.count == 0)
        ask_step(worker, job, reply.previous);
    return ask_again(worker, job, reply.step, reply.step + 1, GAP_WRONG, "in a batch");
}

static void ask_sample(Worker *worker, Job *job) {
    const uint64_t most = worker->options->sweep->step_count / LEAST_SAMPLED + 1;
    const int gap = most < RAREST_SAMPLE ? (int)most : RAREST_SAMPLE;
    Random random = random_stream(worker->options->seed, job->step);
    for (uint64_t step = job->step + (uint64_t)random_below(&random, gap);
         step < job->end_step && job->failing.count == 0 && !must_stop(worker, job);
         step += (uint64_t)random_between(&random, 1, 2 * gap - 1))
        ask_step(worker, job, step);
}

bool work_on_stretch(Worker *worker, Job *job) {
    if (!worker->screen) {
        worker->screen = allocate(1, sizeof *worker->screen);
        child_init(&worker->screen->child, worker->session->subject);
    }
    uint64_t step = job->step;
    job->cases = 0;
    while (step < job->end_step && !must_stop(worker, job))
        step = screen_or_ask(worker, job, step);
    ask_sample(worker, job);
    worker->cases += job->cases;
    worker->session->ledger->positions += job->cases;
    return step == job->end_step;
}

void stretch_finish(Worker *worker) {
    if (worker->screen)
        child_free(&worker->screen->child);
    free(worker->screen);
    worker->screen = NULL;
}
