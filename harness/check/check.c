#include "harness/check/check.h"

#include "harness/check/base.h"
#include "harness/check/baseline.h"
#include "harness/check/pool.h"
#include "harness/check/search.h"
#include "harness/check/stored.h"
#include "harness/check/summary.h"
#include "harness/findings/crash.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>

static uint64_t max_nodes_for(const CheckOptions *options, const Subject *subject) {
    if (options->has_max_nodes)
        return options->max_nodes;
    if (subject->backend)
        return subject->backend == arb_mailbox() ? options->mailbox_nodes : DEFAULT_MAX_NODES;
    return subject_answers(subject, ASK_COUNT) ? DEFAULT_MAX_NODES_THIRD_PARTY
                                               : DEFAULT_MAX_NODES_BY_LISTS;
}

/* Ends the subjects' processes, which is when their processor time becomes known. */
static double cpu_seconds_of(Worker *workers, unsigned count) {
    double seconds = 0;
    for (unsigned i = 0; i < count; i++) {
        subject_restart(workers[i].session->subject);
        seconds += workers[i].session->subject->cpu_seconds;
    }
    return seconds;
}

static void name_the_run(const CheckOptions *options, Result *result) {
    for (size_t i = 0; i < result->findings.count; i++)
        if (!result->findings.items[i].reproduce)
            result->findings.items[i].reproduce = copy_string(options->command);
}

static void check_subject(const CheckOptions *options, Session *session, Baseline *baseline,
                          double started, Result *result) {
    QuestionList right = {0};
    session->answered_rightly = options->remembers ? &right : NULL;
    baseline_replay(baseline, session, result);
    session->answered_rightly = NULL;
    Base *base = base_open(options, result);
    Feed *feed = feed_open(options, session);
    TimeLimit limit;
    time_limit_start(&limit, options, feed_generator(feed) ? session : NULL);
    Worker *workers = allocate(options->jobs, sizeof *workers);
    for (unsigned i = 0; i < options->jobs; i++) {
        workers[i].options = options;
        workers[i].generator = feed_generator(feed);
        workers[i].session = i ? session_clone(session) : session;
        workers[i].max_nodes = max_nodes_for(options, session->subject);
    }
    Triage triage = {.result = result,
                     .fail_on = options->fail_on,
                     .fail_fast = options->fail_fast,
                     .base = base,
                     .usual_deadline = limit.usual,
                     .answered_rightly = options->remembers ? &right : NULL};
    for (size_t i = 0; i < result->findings.count; i++)
        triage.has_hung |= result->findings.items[i].kind == KIND_HANG;

    pool_run(feed, &triage, &limit, workers, options->jobs);
    stored_replay(options, session, &triage);

    const double seconds = seconds_now() - started;
    if (!session->subject->backend)
        result->subject_busy = cpu_seconds_of(workers, options->jobs) / (seconds * options->jobs);
    for (unsigned i = 1; i < options->jobs; i++) {
        worker_absorb(workers, &workers[i]);
        session_close(workers[i].session);
    }
    triage_finish(&triage, session->ledger);
    time_limit_report(&limit, options, result);
    feed_report(feed, result);
    summarise(workers, result);
    baseline_settle(baseline, options->files, options->file_count, result);
    base_finish(base, result);
    summarise_articles(workers, result);
    name_the_run(options, result);
    result->right = baseline_choose_right(&right, &result->findings);
    question_list_free(&right);
    feed_close(feed);
    free(workers);
}

static char *name_of(const Subject *subject) {
    if (!subject->paths)
        return copy_string(subject->name);
    Text name = {0};
    text_add(&name, "Arbiter's bitboard (");
    for (size_t index = 0; subject->paths[index]; index++)
        text_printf(&name, "%s%s", index ? ", " : "", subject->paths[index]->spec.target);
    text_add(&name, ")");
    return text_take(&name);
}

void check_run(const CheckOptions *options, Result *result) {
    const double started = seconds_now();
    *result = (Result){.seed = options->seed,
                       .jobs = options->jobs,
                       .command = copy_string(options->command),
                       .subject_busy = -1};
    Baseline baseline = {0};
    Ledger ledger = {0};
    Text problem = {0};
    bool bad_usage = false;
    uint64_t line = 0;
    const bool can_start =
        !options->baseline || baseline_load(options->baseline, &baseline, &problem, &line);
    if (!can_start)
        remark_add(&result->errors, options->baseline, line, text_string(&problem));
    Subject *subject = can_start ? subject_open(&options->subject, &problem, &bad_usage) : NULL;
    if (subject) {
        result->subject = name_of(subject);
        result->dialect = copy_string(subject->backend && subject->backend != arb_mailbox()
                                          ? "held to the mailbox"
                                          : subject->dialect);
        Session *session = session_open(subject);
        SearchRun *search = search_run_start(options, subject, &baseline.findings);
        CheckOptions for_cases = *options;
        for_cases.seconds = search_run_seconds_left(search);
        if (options->search != SEARCH_ONLY)
            check_subject(&for_cases, session, &baseline,
                          started + search_run_seconds_waited(search), result);
        search_run_finish(search, result);
        ledger = *session->ledger;
        session_close(session);
    } else {
        result->subject =
            copy_string(options->subject.target ? options->subject.target : "bitboard");
        result->dialect = copy_string("not started");
        if (can_start && !bad_usage)
            add_crash_at_start(&options->subject, &result->findings);
        if (can_start && bad_usage)
            remark_add(&result->errors, NULL, 0, text_string(&problem));
        else if (can_start)
            string_list_add(&result->inconclusive_reasons,
                            interrupted() ? "the run was interrupted" : text_string(&problem));
    }
    text_free(&problem);
    baseline_free(&baseline);
    result->seconds = seconds_now() - started;
    reach_verdict(&ledger, options->fail_on, result);
}
