/* Taking in what a worker has done. No fuzzer's exit code tells whether it found something:
 * AFL++ ends with 0 after crashes, and merely warns of a seed that crashes. */
#include "harness/campaign/corpus.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/triage.h"
#include "harness/campaign/worker.h"
#include "harness/check/result.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of one slice's inputs; the causes of the rest come up again in later slices. */
enum { MOST_CRASHES = 24, MOST_TIMEOUTS = 2, MOST_LOG_BYTES = 1 << 22 };

typedef struct {
    Campaign *campaign;
    const FuzzWorker *worker;
    char found_by[32];
    Text log;
    json_t *report; /* of `check`, or NULL */
    size_t crashes, timeouts;
} Harvest;

static void list_in(const FuzzWorker *worker, const char *part, StringList *paths) {
    char *folder = format_string("%s/%s", worker->folder, part);
    folder_list(folder, paths);
    free(folder);
}

static void read_in(const FuzzWorker *worker, const char *name, Text *content) {
    char *path = format_string("%s/%s", worker->folder, name);
    file_read(path, MOST_LOG_BYTES, content);
    free(path);
}

static void list_failures(const FuzzWorker *worker, StringList *paths) {
    list_in(worker, "failures", paths);
    list_in(worker, "afl/default/crashes", paths);
    list_in(worker, "afl/default/hangs", paths);
}

bool worker_has_found(const FuzzWorker *worker) {
    StringList paths = {0};
    list_failures(worker, &paths);
    const bool found = paths.count > 0;
    string_list_free(&paths);
    return found;
}

static void credit(Campaign *campaign, FuzzWorker *worker, Effort total) {
    Effort *effort =
        worker->minimises ? &campaign->upkeep : &campaign->efforts[worker->fuzzer][worker->target];
    total.executions = total.executions > 0 ? total.executions : worker->credited.executions;
    effort->executions += total.executions - worker->credited.executions;
    effort->seconds += total.seconds - worker->credited.seconds;
    effort->cpu_seconds += total.cpu_seconds - worker->credited.cpu_seconds;
    worker->credited = total;
}

static FuzzCounters read_counters(const FuzzWorker *worker) {
    FuzzCounters counters = {0};
    Text bytes = {0};
    read_in(worker, "tally", &bytes);
    if (bytes.length == sizeof counters)
        memcpy(&counters, bytes.data, sizeof counters);
    text_free(&bytes);
    return counters;
}

void worker_credit(Campaign *campaign, FuzzWorker *worker) {
    const FuzzCounters counters = read_counters(worker);
    for (size_t cell = 0; cell < MAX_CELLS; cell++)
        campaign->cells[cell] |= counters.cells[cell];
    const double cpu = fmax(counters.cpu_seconds, worker->task.cpu_seconds);
    credit(campaign, worker, (Effort){counters.executions, seconds_now() - worker->started, cpu});
}

static void take_input(Harvest *harvest, const char *path, bool timed_out) {
    Text input = {0};
    const bool has_room =
        timed_out ? harvest->timeouts++ < MOST_TIMEOUTS : harvest->crashes++ < MOST_CRASHES;
    if (has_room && file_read(path, CORPUS_MOST_BYTES, &input))
        triage_input(harvest->campaign, harvest->worker->target, &input, timed_out,
                     harvest->found_by);
    text_free(&input);
}

static void take_failure(Harvest *harvest, const char *path) {
    const char *name = file_name_of(path);
    if (starts_with(name, "finding-")) {
        json_t *finding = json_load_file(path, 0, NULL);
        if (finding)
            triage_saved(harvest->campaign, finding, harvest->found_by);
        json_decref(finding);
    } else {
        const char *own_part = path + strlen(harvest->worker->folder);
        take_input(harvest, path,
                   starts_with(name, "timeout-") || starts_with(name, "slow-unit-") ||
                       strstr(own_part, "/hangs/"));
    }
}

/* AFL++ names a seed as it tries it ("...orig:NAME'"), and may not when it gives it up. */
static void take_refused_seeds(Harvest *harvest) {
    static const char mark[] = "orig:", refusal[] = " results in a ";
    const char *name = NULL;
    for (const char *at = text_string(&harvest->log); *at; at++) {
        name = starts_with(at, mark) ? at + strlen(mark) : name;
        if (!name || !starts_with(at, refusal))
            continue;
        char *path = format_string("%s/seeds/%.*s", harvest->worker->folder,
                                   (int)strcspn(name, "'/\n"), name);
        take_input(harvest, path, starts_with(at + strlen(refusal), "timeout"));
        free(path);
        name = NULL;
    }
}

/* libFuzzer reports a leak only as it exits, and so with no input. */
static void take_leak(Harvest *harvest) {
    Campaign *campaign = harvest->campaign;
    Failure leak;
    if (!crash_report_read(text_string(&harvest->log), &leak.crash) ||
        strcmp(leak.crash.cause, "leak") != 0)
        return;
    char *id = failure_id(&leak, harvest->worker->target);
    StringList inputs = {0};
    list_in(harvest->worker, "new", &inputs);
    list_in(harvest->worker, "seeds", &inputs);
    const bool is_known = string_list_has(&campaign->seen, id);
    const char *path =
        is_known ? NULL : failure_find_leak(&campaign->replayer, harvest->worker->target, &inputs);
    harvest->crashes += is_known;
    if (path)
        take_input(harvest, path, false);
    string_list_free(&inputs);
    free(id);
}

static void take_inputs(const Harvest *harvest) {
    Campaign *campaign = harvest->campaign;
    const FuzzWorker *worker = harvest->worker;
    char *corpus = campaign_corpus(campaign, worker->target);
    char *found = format_string("%s/%s", worker->folder,
                                worker->fuzzer == FUZZER_AFL ? "afl/default/queue" : "new");
    char *offered = format_string("%s/seeds", worker->folder);
    if (!worker->minimises)
        campaign->failed |= !corpus_import(corpus, found);
    else if (worker->task.exit_code == 0 && !worker->task.told_to_stop)
        corpus_reduce(corpus, offered, found);
    campaign->inputs[worker->target] = corpus_trim(corpus);
    free(offered);
    free(found);
    free(corpus);
}

/* False if something may not have reached the store. */
static bool gather(Harvest *harvest) {
    Campaign *campaign = harvest->campaign;
    const FuzzWorker *worker = harvest->worker;
    const bool is_rules = worker->fuzzer == FUZZER_RULES;
    snprintf(harvest->found_by, sizeof harvest->found_by, "%s%s%s", fuzzer_names[worker->fuzzer],
             is_rules ? "" : "/", is_rules ? "" : targets[worker->target].name);
    read_in(worker, "log", &harvest->log);
    char *report = format_string("%s/report.json", worker->folder);
    harvest->report = json_load_file(report, 0, NULL);
    free(report);
    static const char *const lists[] = {"findings", "advice"};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        const json_t *findings = json_object_get(harvest->report, lists[list]);
        for (size_t i = 0; i < json_array_size(findings); i++)
            triage_confirmed(campaign, json_array_get(findings, i), harvest->found_by);
    }
    if (!is_rules)
        take_inputs(harvest);
    StringList failures = {0};
    list_failures(worker, &failures);
    for (size_t i = 0; i < failures.count && !interrupted(); i++)
        take_failure(harvest, failures.items[i]);
    take_refused_seeds(harvest);
    if (worker->fuzzer == FUZZER_LIBFUZZER && !worker->minimises && !interrupted())
        take_leak(harvest);
    const bool cut_short = interrupted() && failures.count > 0;
    if (cut_short)
        add_inconclusive_reason(campaign->inconclusive_reasons,
                                "some failures wait for the next run to look at them");
    string_list_free(&failures);
    return !cut_short && !campaign_has_failed(campaign);
}

static void harvest_free(Harvest *harvest) {
    json_decref(harvest->report);
    text_free(&harvest->log);
}

/* The number after the last `mark`. */
static uint64_t last_number(const char *log, const char *mark) {
    uint64_t number = 0;
    for (const char *at = strstr(log, mark); at; at = strstr(at + 1, mark))
        number = strtoull(at + strlen(mark), NULL, 10);
    return number;
}

static void raise_to(uint64_t *figure, uint64_t value) {
    *figure = value > *figure ? value : *figure;
}

static void take_figures(const Harvest *harvest, FuzzWorker *worker) {
    Campaign *campaign = harvest->campaign;
    if (worker->fuzzer == FUZZER_LIBFUZZER)
        raise_to(&campaign->edges[worker->target],
                 last_number(text_string(&harvest->log),
                             worker->minimises ? "new features added; " : " cov: "));
    const FuzzCounters counters = read_counters(worker);
    if (counters.ledger_size == sizeof counters.ledger && !worker->minimises)
        ledger_absorb(&campaign->ledger, &counters.ledger);
    if (!harvest->report)
        return;
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        campaign->ledger.ends[end] += (uint64_t)integer_of(
            json_object_get(harvest->report, "ledger"), question_end_name(end));
    json_t *right = json_object_get(harvest->report, "right");
    if (json_array_size(right) > 0)
        store_put_note(campaign->store, campaign->plan->subject, "", "right", json_incref(right));
    Effort total = worker->credited;
    total.executions = (uint64_t)integer_of(harvest->report, "cases");
    credit(campaign, worker, total);
    raise_to(&campaign->cells_by_rules,
             (uint64_t)integer_of(json_object_get(harvest->report, "coverage"), "seen"));
}

static void note_death(const Harvest *harvest) {
    Campaign *campaign = harvest->campaign;
    if (harvest->worker->fuzzer != FUZZER_RULES)
        triage_start(campaign, harvest->worker->target, harvest->found_by);
    char *logs = format_string("%s/logs", campaign->store->path);
    char *kept =
        format_string("%s/%s", logs, strchr(file_name_of(harvest->worker->folder), '.') + 1);
    folder_make(logs);
    file_write(kept, text_string(&harvest->log), harvest->log.length);
    Text ending = {0};
    task_add_ending(&harvest->worker->task, &ending);
    add_inconclusive_reason(campaign->inconclusive_reasons, "%s died (%s); its output is in %s",
                            harvest->found_by, text_string(&ending), kept);
    text_free(&ending);
    free(kept);
    free(logs);
}

static void note_inconclusive_reasons_of_check(const Harvest *harvest) {
    const json_t *inconclusive_reasons = json_object_get(harvest->report, "doubts");
    for (size_t i = 0; i < json_array_size(inconclusive_reasons); i++)
        add_inconclusive_reason(harvest->campaign->inconclusive_reasons, "rules: %s",
                                json_string_value(json_array_get(inconclusive_reasons, i)));
    if (json_array_size(inconclusive_reasons) == 0 &&
        harvest->worker->task.exit_code == VERDICT_INCONCLUSIVE)
        add_inconclusive_reason(harvest->campaign->inconclusive_reasons,
                                "rules: the check was inconclusive");
}

static bool ended_well(const Harvest *harvest) {
    const FuzzWorker *worker = harvest->worker;
    const Task *task = &worker->task;
    if (worker->minimises || (task->told_to_stop && !task->overran))
        return true;
    if (worker->fuzzer != FUZZER_RULES)
        return !task->overran && (task->exit_code == 0 || harvest->crashes + harvest->timeouts > 0);
    if (!harvest->report || task->overran || task->exit_code == VERDICT_ERROR)
        return false;
    note_inconclusive_reasons_of_check(harvest);
    return true;
}

bool worker_finish(Campaign *campaign, FuzzWorker *worker) {
    worker_credit(campaign, worker);
    Harvest harvest = {.campaign = campaign, .worker = worker};
    const bool gathered = gather(&harvest);
    take_figures(&harvest, worker);
    const bool well = ended_well(&harvest);
    if (!well)
        note_death(&harvest);
    if (gathered)
        folder_remove(worker->folder);
    harvest_free(&harvest);
    free(worker->folder);
    worker->folder = NULL;
    return well;
}

bool worker_recover(Campaign *campaign, const char *folder) {
    FuzzWorker worker = {.folder = copy_string(folder)};
    char fuzzer[16];
    char target[16];
    bool gathered = true;
    if (sscanf(file_name_of(folder), "%*[0-9].%15[a-z].%15[a-z]", fuzzer, target) == 2) {
        while (worker.fuzzer < FUZZER_RULES && strcmp(fuzzer, fuzzer_names[worker.fuzzer]) != 0)
            worker.fuzzer++;
        worker.target = target_named(target);
        Harvest harvest = {.campaign = campaign, .worker = &worker};
        gathered = worker.target == TARGET_COUNT || gather(&harvest);
        harvest_free(&harvest);
    }
    free(worker.folder);
    return gathered;
}
