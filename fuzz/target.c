#include "fuzz/target.h"

#include "fuzz/quotas.h"
#include "fuzz/screen.h"
#include "harness/cases/fuzz_input.h"
#include "harness/findings/diagnose.h"
#include "harness/findings/replay.h"
#include "harness/subjects/host.h"
#include "harness/subjects/plugin.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SUBJECTS = 16, MOST_INNER_NODES = 120, EXECUTIONS_BETWEEN_CLOCKS = 32 };

/* The share of its time that a fuzzer spends shrinking, so that a frequent fault does not stop the
 * search for others. */
static const double shrinking_share = 0.3;

static struct {
    FuzzSetup setup;
    Session *sessions[MOST_SUBJECTS];
    size_t session_count;
    arb_plugin readers; /* a plugin whose readers are fuzzed; else its `load` is NULL */
    void *game;
    FuzzCounters *counters; /* or NULL */
    double cpu_counted;
    Quotas quotas;
    FindingList saved;
    double may_shrink_at;
} process;

/* Defined only when a user's source was compiled in. */
#pragma weak arb_plugin_entry

const arb_plugin *fuzz_linked_plugin(void) {
    const arb_plugin *(*const volatile entry)(void) = arb_plugin_entry;
    return entry ? entry() : NULL;
}

void fuzz_fail(const char *cause, const char *format, ...) {
    Text raw = {0};
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&line, text_string(&raw));
    fprintf(stderr, "SUMMARY: Arbiter: %s: %s\n", cause, text_string(&line));
    abort();
}

char *fuzz_string(const uint8_t *bytes, size_t size) {
    char *string = allocate(size + 1, 1);
    return size > 0 ? memcpy(string, bytes, size) : string;
}

static FuzzCounters *map_counters(const char *work) {
    char *path = format_string("%s/tally", work);
    const int file = open(path, O_RDWR);
    void *counters = mmap(NULL, sizeof(FuzzCounters), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (counters == MAP_FAILED) {
        complain("%s: cannot be mapped; only a campaign sets " WORK_VARIABLE, path);
        exit(2);
    }
    close(file);
    free(path);
    return counters;
}

static void add_session(Subject *subject) {
    process.sessions[process.session_count++] = session_open(subject);
}

/* The table of an older plugin is shorter than ours. */
static void open_readers(const arb_plugin *plugin, Target target) {
    memcpy(&process.readers, plugin, plugin->size < sizeof *plugin ? plugin->size : sizeof *plugin);
    if (!fuzz_plugin_reads(&process.readers, target)) {
        complain("the plugin has no reader for the %s target", targets[target].name);
        exit(2);
    }
    process.game = process.readers.create ? process.readers.create() : NULL;
}

void fuzz_open(const FuzzSetup *setup) {
    process.setup = *setup;
    process.counters = setup->work ? map_counters(setup->work) : NULL;
    if (setup->plugin && plugin_defect(setup->plugin)) {
        complain("the plugin cannot be used: %s", plugin_defect(setup->plugin));
        exit(2);
    }
    if (setup->plugin && !target_takes_cases(setup->target))
        open_readers(setup->plugin, setup->target);
    else if (setup->plugin)
        add_session(subject_from_plugin(setup->plugin));
    for (size_t i = 0; !setup->plugin && i < MOST_SUBJECTS && arb_bitboard_path(i); i++)
        add_session(subject_from_backend(arb_bitboard_path(i)));
}

void fuzz_close(void) {
    while (process.session_count > 0)
        session_close(process.sessions[--process.session_count]);
    if (process.readers.destroy)
        process.readers.destroy(process.game);
    finding_list_free(&process.saved);
    quotas_free(&process.quotas);
    if (process.counters)
        munmap(process.counters, sizeof *process.counters);
    memset(&process, 0, sizeof process);
}

static void count_execution(FuzzCounters *counters) {
    if (++counters->executions % EXECUTIONS_BETWEEN_CLOCKS != 0)
        return;
    const double cpu = (double)clock() / CLOCKS_PER_SEC;
    for (size_t i = 0; i < process.session_count; i++) {
        ledger_absorb(&counters->ledger, process.sessions[i]->ledger);
        *process.sessions[i]->ledger = (Ledger){0};
    }
    counters->ledger_size = sizeof counters->ledger;
    counters->cpu_seconds += cpu - process.cpu_counted;
    process.cpu_counted = cpu;
}

void fuzz_run(Target target, const uint8_t *bytes, size_t size) {
    static void (*const functions[TARGET_COUNT])(const uint8_t *,
                                                 size_t) = {[TARGET_POSITIONS] = fuzz_positions,
                                                            [TARGET_MOVES] = fuzz_moves,
                                                            [TARGET_FEN] = fuzz_fen,
                                                            [TARGET_SAN] = fuzz_san,
                                                            [TARGET_PGN] = fuzz_pgn,
                                                            [TARGET_REPLIES] = fuzz_replies};
    if (process.counters)
        count_execution(process.counters);
    if (process.readers.load)
        fuzz_plugin_reader(&process.readers, process.game, target, bytes, size);
    else
        functions[target](bytes, size);
}

static void count_cells(const Case *test_case, CellList *list) {
    coverage_observe(test_case, list);
    for (size_t i = 0; i < list->count; i++) {
        if (process.setup.count_cell)
            process.setup.count_cell(list->cells[i]);
        if (process.counters)
            process.counters->cells[list->cells[i]] = 1;
    }
}

/* The mailbox's time goes with the positions whose moves it lists. */
static unsigned affordable_depth(const Case *test_case, unsigned depth) {
    if (depth <= 2)
        return depth;
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    while (depth > 2 && arb_count(&state, depth - 1) > MOST_INNER_NODES)
        depth--;
    return depth;
}

static void save_finding(const Finding *finding) {
    char *path = format_string("%s/failures/finding-%s", process.setup.work, finding->id);
    char *draft = format_string("%s/finding.part", process.setup.work);
    json_t *json = finding_to_json(finding);
    if (json_dump_file(json, draft, JSON_COMPACT) != 0 || rename(draft, path) != 0)
        fuzz_fail(DISAGREEMENT, "%s", finding->summary);
    json_decref(json);
    free(draft);
    free(path);
}

static void shrink_and_save(Session *session, const Case *test_case, unsigned depth) {
    const double start = seconds_now();
    if (start < process.may_shrink_at)
        return;
    size_t known = process.saved.count;
    Session aside = *session; /* the tries of shrinking are no part of what the run compared */
    aside.ledger = &(Ledger){0};
    session_diagnose(&aside, test_case, depth, &process.saved);
    for (; known < process.saved.count; known++)
        save_finding(&process.saved.items[known]);
    process.may_shrink_at = start + (seconds_now() - start) / shrinking_share;
}

static _Noreturn void explain_and_fail(Session *session, const Case *test_case, unsigned depth) {
    char fen[ARB_FEN_SIZE];
    Text moves = {0};
    case_add_moves(test_case, &moves);
    fprintf(stderr, "SUMMARY: Arbiter: " DISAGREEMENT ": at depth %u from %s%s%s\n", depth,
            case_fen(test_case, fen), moves.length ? " after " : "", text_string(&moves));
    session_diagnose(session, test_case, depth, &process.saved);
    for (size_t i = 0; i < process.saved.count; i++)
        complain("%s: %s", process.saved.items[i].id, process.saved.items[i].summary);
    abort();
}

/* A wrong answer may come of what the case before it left behind. */
static void ask_case_before(const Session *session) {
    if (process.quotas.cases > 1)
        moves_are_right(session, &process.quotas.before_last);
}

/* How a campaign asks a plugin: most cases are only screened. */
static void sample(Session *session, const Case *test_case, unsigned depth, const CellList *cells) {
    const bool is_picked = quotas_pick(&process.quotas, test_case, cells);
    if (depth == 1 && (!is_picked || screen_is_enough(session->subject))) {
        if (screen_case(session, test_case))
            return;
        ask_case_before(session);
    }
    if (session_agrees(session, test_case, depth))
        return;
    ask_case_before(session);
    shrink_and_save(session, test_case, depth);
}

/* As session_takes, but without testing again what the decoder has just tested. */
static bool plugin_takes(const Case *test_case) {
    return subject_can_start(process.sessions[0]->subject, test_case) &&
           input_is_ordinary(&test_case->start);
}

void fuzz_judge(const Case *test_case, unsigned depth, uint8_t path) {
    const size_t named = path % process.session_count;
    if (process.setup.plugin && !plugin_takes(test_case))
        return;
    CellList cells;
    count_cells(test_case, &cells);
    depth = affordable_depth(test_case, depth);
    if (process.setup.plugin && process.setup.work) {
        sample(process.sessions[0], test_case, depth, &cells);
        return;
    }
    for (size_t i = 0; i < process.session_count; i++) {
        Session *session = process.sessions[i];
        if ((i != named && !process.setup.every_path) ||
            session_agrees(session, test_case, depth) || process.setup.keeps_going)
            continue;
        if (!process.setup.work)
            explain_and_fail(session, test_case, depth);
        shrink_and_save(session, test_case, depth);
    }
}
