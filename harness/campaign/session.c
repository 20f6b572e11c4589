#include "harness/campaign/session.h"

#include "harness/campaign/corpus.h"
#include "harness/campaign/files.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/triage.h"
#include "harness/campaign/worker.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *session_corpus(const Session *session, Target target) {
    return format_string("%s/%s", session->corpus, targets[target].name);
}

static json_t *work_rows(const Session *session, Effort *total) {
    json_t *rows = json_array();
    for (Fuzzer fuzzer = 0; fuzzer < FUZZER_COUNT; fuzzer++) {
        for (Target target = 0; target < TARGET_COUNT; target++) {
            const Effort *effort = &session->efforts[fuzzer][target];
            const char *name = fuzzer != FUZZER_RULES ? targets[target].name
                               : session->plan->sweep ? "sweep"
                                                      : "check";
            total->executions += effort->executions;
            total->cpu_seconds += effort->cpu_seconds;
            if (effort->seconds > 0)
                json_array_append_new(
                    rows, json_pack("{ss ss ss sI sf sf}", "run", text_of(session->run, "id"),
                                    "fuzzer", fuzzer_names[fuzzer], "target", name, "executions",
                                    (json_int_t)effort->executions, "seconds", effort->seconds,
                                    "cpu_seconds", effort->cpu_seconds));
        }
    }
    return rows;
}

static json_int_t sum_over_targets(const uint64_t figures[TARGET_COUNT]) {
    uint64_t sum = 0;
    for (Target target = 0; target < TARGET_COUNT; target++)
        sum += figures[target];
    return (json_int_t)sum;
}

static json_int_t cells_seen(const Session *session) {
    uint64_t seen = 0;
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        seen += session->cells[cell] != 0;
    return (json_int_t)(seen > session->cells_by_rules ? seen : session->cells_by_rules);
}

void session_save(Session *session, const char *state) {
    Effort total = {.cpu_seconds = session->upkeep.cpu_seconds};
    json_t *work = work_rows(session, &total);
    json_t *figures = json_pack(
        "{ss sf sf sI sI sI sI so}", "state", state, "seconds", seconds_now() - session->started,
        "cpu_seconds", total.cpu_seconds, "executions", (json_int_t)total.executions, "cells",
        cells_seen(session), "edges", sum_over_targets(session->edges), "corpus",
        sum_over_targets(session->inputs), "doubts", doubts_to_json(session->doubts));
    json_object_update(session->run, figures);
    store_put_run(session->store, session->run, work);
    json_decref(figures);
    json_decref(work);
}

/* Unlike any other run's, even one with the same seed that starts elsewhere at the same time. */
static char *new_run_id(const Store *store) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    char *origin = format_string("%s %ld %.9f %s", host, (long)getpid(), store_now(), store->path);
    char *id = format_string("%016" PRIx64, hash_bytes(origin, strlen(origin)));
    free(origin);
    return id;
}

static json_t *new_run(const Store *store, const Plan *plan) {
    char *id = new_run_id(store);
    char *seed = format_string("%" PRIu64, plan->seed);
    json_t *run =
        json_pack("{ss ss ss sf ss si si si so sI}", "id", id, "subject", plan->subject, "revision",
                  plan->revision, "started", store_now(), "seed", seed, "jobs", (int)plan->jobs,
                  "shard", (int)plan->shard, "shards", (int)plan->shards, "sweep",
                  json_printable(plan->sweep && !plan->slurm_shards ? plan->sweep : ""),
                  "cell_total", (json_int_t)coverage_cell_total());
    free(seed);
    free(id);
    return run;
}

/* A subject that is there but mute is a doubt, and one that is not there a failure. */
static bool open_examiner(Session *session, bool *bad_usage) {
    Text problem = {0};
    Subject *subject = subject_open(&session->plan->spec, &problem, bad_usage);
    *bad_usage = *bad_usage && !subject;
    if (subject)
        session->examiner = examiner_open(subject);
    else if (*bad_usage)
        complain("%s", text_string(&problem));
    else
        doubt_add(session->doubts, "%s", text_string(&problem));
    text_free(&problem);
    return subject != NULL;
}

/* Each subject has its own corpus, since what is worth keeping depends on its code. */
static char *subject_folder(const char *store, const char *part, const Plan *plan) {
    return format_string("%s/%s/%016" PRIx64, store, part,
                         hash_bytes(plan->subject, strlen(plan->subject)));
}

static void make_folders(Session *session) {
    const Store *store = session->store;
    session->corpus = subject_folder(store->path, "corpus", session->plan);
    session->works = subject_folder(store->path, "work", session->plan);
    session->work = format_string("%s/%" PRId64, session->works, store->own_run);
    session->replayer.scratch = session->work;
    if (!session_has_failed(session) && !folder_make(session->work)) {
        complain("%s: cannot make the folder: %s", session->work, strerror(errno));
        session->failed = true;
    }
}

static void seed_corpus(Session *session, Target target) {
    const Plan *plan = session->plan;
    char *corpus = session_corpus(session, target);
    char *saved = format_string("%s/inputs/%s", plan->kit, targets[target].name);
    if (plan->spec.kind == SUBJECT_BACKEND)
        session->failed |= !corpus_import(corpus, saved);
    if (plan->corpus_from && !session->failed) {
        char *corpora = subject_folder(plan->corpus_from, "corpus", plan);
        char *other = format_string("%s/%s", corpora, targets[target].name);
        session->failed |= !corpus_import(corpus, other);
        free(other);
        free(corpora);
    }
    session->inputs[target] = corpus_trim(corpus);
    free(saved);
    free(corpus);
}

/* A run's folder is there to be taken up exactly when its lock is free. */
static void recover_run(Session *session, const char *folder) {
    const int64_t number = strtoll(file_name_of(folder), NULL, 10);
    if (number <= 0 || number == session->store->own_run || !store_lock(session->store, number))
        return;
    StringList parts = {0};
    folder_list(folder, &parts);
    bool recovered = true;
    for (size_t i = 0; i < parts.count; i++)
        recovered &= worker_recover(session, parts.items[i]);
    if (recovered)
        folder_remove(folder);
    string_list_free(&parts);
    store_unlock(session->store, number);
}

static void recover(Session *session) {
    StringList folders = {0};
    folder_list(session->works, &folders);
    for (size_t i = 0; i < folders.count && !session_has_failed(session); i++)
        recover_run(session, folders.items[i]);
    string_list_free(&folders);
}

/* A worker's folder is still there only if it holds something for the next run. */
static void clear_work(const Session *session) {
    StringList parts = {0};
    folder_list(session->work, &parts);
    for (size_t i = 0; i < parts.count; i++)
        unlink(parts.items[i]);
    rmdir(session->work);
    string_list_free(&parts);
}

static void work(Session *session) {
    const Plan *plan = session->plan;
    make_folders(session);
    if (!session_has_failed(session))
        triage_stored(session);
    recover(session);
    session->news = 0;
    for (Target target = 0; target < TARGET_COUNT && !session_has_failed(session); target++)
        if (plan->compiled && plan->targets >> target & 1)
            seed_corpus(session, target);
    if (!session_has_failed(session))
        (plan->slurm_shards ? slurm_work : schedule_work)(session);
    if (!interrupted() && !session_has_failed(session))
        triage_baseline(session);
    clear_work(session);
}

static void session_free(Session *session) {
    if (session->examiner)
        examiner_close(session->examiner);
    string_list_free(&session->seen);
    json_decref(session->run);
    free(session->work);
    free(session->works);
    free(session->corpus);
    free(session);
}

bool campaign_run(Store *store, const Plan *plan, StringList *doubts) {
    Session *session = allocate(1, sizeof *session);
    char *replay = plan->compiled ? format_string("%s/replay", plan->compiled) : NULL;
    *session = (Session){.store = store,
                         .plan = plan,
                         .doubts = doubts,
                         .started = seconds_now(),
                         .random = random_stream(plan->seed, plan->shard),
                         .run = new_run(store, plan),
                         .replayer.program = replay && file_exists(replay) ? replay : NULL};
    bool bad_usage = false;
    if (open_examiner(session, &bad_usage)) {
        session_save(session, "running");
        work(session);
    }
    if (interrupted())
        doubt_add(doubts, "the run was interrupted");
    if (session->failed)
        doubt_add(doubts, "the run ended early: it could not write to its store");
    if (!bad_usage)
        session_save(session, interrupted() || session->failed ? "interrupted" : "finished");
    const bool ran = !bad_usage && !session_has_failed(session);
    session_free(session);
    free(replay);
    return ran;
}
