/* What each table holds. */
#include "harness/bench/measure.h"
#include "harness/bench/runs.h"
#include "harness/findings/finding.h"
#include "harness/support/memory.h"
#include "harness/support/platform.h"
#include "harness/support/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

enum { TABLE_MB = 256, USUAL_ROUNDS = 3, CHECKED_WORKLOADS = 2 };

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static Contender *add_column(BenchTable *table, const char *name, TimedWork *work) {
    Contender *contender = &table->columns[table->column_count++];
    *contender =
        (Contender){.work = work, .backend = arb_bitboard(), .options = perft_options(1, 0)};
    snprintf(contender->name, sizeof contender->name, "%s", name);
    return contender;
}

static void add_backend(BenchTable *table, const arb_backend *backend, unsigned plies_fewer) {
    Contender *contender = add_column(table, arb_backend_name(backend), try_perft);
    contender->backend = backend;
    contender->plies_fewer = plies_fewer;
}

static void plan_counting(const BenchPlan *plan, BenchTable *table) {
    table->title = "Counting on one thread with no table";
    for (size_t i = 0; i < PUBLISHED_WORKLOADS; i++)
        table->rows[table->row_count++] = published_workload(i, plan->quick);
    table->mean_rows = PUBLISHED_WORKLOADS;
    table->rows[table->row_count++] = games_workload(plan->quick);
    table->rows[table->row_count++] = chess960_workload(plan->quick);

    if (plan->peer)
        add_column(table, "peer", try_peer)->peer = plan->peer;
    else
        add_backend(table, arb_mailbox(), 2);
    for (size_t i = 0; arb_bitboard_path(i); i++)
        add_backend(table, arb_bitboard_path(i), 0);
    add_column(table, "list", try_listing);
    add_column(table, "list+play", try_playing)->plies_fewer = 1;
    if (plan->peer)
        add_backend(table, arb_mailbox(), 2);
}

/* A column for 1, 2, 4... threads, and one for every core. */
static void add_thread_columns(BenchTable *table, TimedWork *work) {
    const unsigned cores = usable_cores();
    const unsigned most = cores < ARB_PERFT_MAX_THREADS ? cores : ARB_PERFT_MAX_THREADS;
    for (unsigned power = 1; power < 2 * most; power *= 2) {
        Contender *contender = add_column(table, "", work);
        contender->options.threads = power < most ? power : most;
        snprintf(contender->name, sizeof contender->name, "%u thread%s", contender->options.threads,
                 power == 1 ? "" : "s");
    }
}

static void plan_threads(const BenchPlan *plan, BenchTable *table) {
    table->title = "Threads, with no table";
    table->rows[table->row_count] = published_workload(0, plan->quick);
    table->rows[table->row_count++].depth++;
    table->rows[table->row_count++] = lopsided_workload(plan->quick);
    add_thread_columns(table, try_perft);
}

static void plan_check(const BenchPlan *plan, BenchTable *table) {
    table->title = "The differential check of one tree, on one thread";
    table->unit = THOUSAND_POSITIONS_A_SECOND;
    for (size_t i = 0; i < CHECKED_WORKLOADS; i++) {
        table->rows[table->row_count] = published_workload(i, plan->quick);
        table->rows[table->row_count++].depth--;
    }
    add_column(table, "mailbox", try_walk)->backend = arb_mailbox();
    add_column(table, "check", try_check);
}

static void plan_jobs(const BenchPlan *plan, BenchTable *table) {
    table->title = "The differential check of the corpus and generated cases";
    table->unit = THOUSAND_POSITIONS_A_SECOND;
    table->rows[table->row_count++] = (Workload){.name = "seed 1", .count = 1};
    add_thread_columns(table, try_generated);
    for (size_t i = 0; i < table->column_count; i++)
        table->columns[i].cases = plan->quick ? 300 : 5000;
}

static void plan_table(const BenchPlan *plan, BenchTable *table) {
    table->title = "The table, on one thread";
    /* The count without it is by far the longest of the run, so unless asked it is made once. */
    table->rounds = plan->rounds ? plan->rounds : 1;
    table->least_seconds = plan->quick ? 0 : 10;
    table->rows[table->row_count] = published_workload(0, plan->quick);
    table->rows[table->row_count++].depth += 2;
    add_column(table, "no table", try_perft);
    add_column(table, "256 MB", try_perft)->options = perft_options(1, TABLE_MB);
}

static void plan_startup(const BenchPlan *plan, BenchTable *table) {
    (void)plan;
    table->title = "Start-up";
    table->unit = MILLISECONDS;
    table->rows[table->row_count++] = (Workload){.name = "perft 1", .count = 1};
    Contender *contender = add_column(table, "process", try_run);
    contender->arguments[0] = "perft";
    contender->arguments[1] = "1";
}

static const struct {
    const char *id;
    void (*plan)(const BenchPlan *plan, BenchTable *table);
} tables[] = {
    {"counting", plan_counting}, {"threads", plan_threads}, {"table", plan_table},
    {"startup", plan_startup},   {"check", plan_check},     {"jobs", plan_jobs},
    {"cases", plan_cases},       {"sweep", plan_sweep},     {"sweep-jobs", plan_sweep_jobs},
    {"games", plan_games},
};

const char *bench_table_id(size_t index) {
    return index < COUNT_OF(tables) ? tables[index].id : NULL;
}

static json_t *describe_machine(void) {
    struct utsname system = {0};
    uname(&system);
    char *processor = platform_processor_name();
    char *release = format_string("%s %s", system.sysname, system.machine);
    json_t *json = json_pack(
        "{so si so ss}", "processor", json_printable(processor ? processor : system.machine),
        "cores", (int)usable_cores(), "system", json_printable(release), "compiler", COMPILER);
    free(release);
    free(processor);
    return json;
}

static BenchOutcome run_table(const BenchPlan *plan, size_t index, json_t *results, Text *problem) {
    BenchTable *table = allocate(1, sizeof *table);
    table->id = tables[index].id;
    table->rounds = plan->rounds ? plan->rounds : USUAL_ROUNDS;
    table->least_seconds = plan->quick ? 0.01 : 0.1;
    tables[index].plan(plan, table);
    if (plan->progress && table->row_count > 0)
        fprintf(stderr, "%s...\n", table->title);
    const BenchOutcome outcome =
        table->row_count > 0 ? measure_table(table, results, problem) : BENCH_DONE;
    free(table);
    return outcome;
}

BenchOutcome bench_run(const BenchPlan *plan, json_t **report, Text *problem) {
    json_t *results = json_array();
    BenchOutcome outcome = BENCH_DONE;
    for (size_t i = 0; i < COUNT_OF(tables) && outcome == BENCH_DONE; i++)
        if (!plan->only || strcmp(plan->only, tables[i].id) == 0)
            outcome = run_table(plan, i, results, problem);
    *report =
        json_pack("{si ss ss sb so ss so ss so so}", "format", 1, "kind", "bench", "version",
                  ARB_VERSION, "quick", plan->quick, "machine", describe_machine(), "default_path",
                  arb_backend_name(arb_bitboard()), "peer",
                  json_printable(plan->peer ? plan->peer->name : NULL), "method",
                  "Wall-clock time, unless the unit says otherwise. Columns take turns; each "
                  "figure is the median of the rounds.",
                  "problem", json_printable(outcome == BENCH_DONE ? NULL : text_string(problem)),
                  "tables", results);
    return outcome;
}
