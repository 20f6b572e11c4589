#include "harness/bench/runs.h"

#include <stdarg.h>
#include <stdio.h>

/* The arguments end with NULL. */
static void add_run(BenchTable *table, const char *name, ...) {
    Contender *contender = &table->columns[table->column_count++];
    *contender =
        (Contender){.work = try_run, .in_processor_time = table->unit == PROCESSOR_SECONDS};
    snprintf(contender->name, sizeof contender->name, "%s", name);
    va_list arguments;
    va_start(arguments, name);
    for (size_t i = 0; (contender->arguments[i] = va_arg(arguments, const char *)); i++)
        continue;
    va_end(arguments);
}

/* Adds the table's one row, and names its subject at the end of every column's arguments. */
static void add_subject(const BenchPlan *plan, BenchTable *table) {
    const char *name = plan->plugin ? "plugin" : plan->peer ? "peer" : "backends";
    table->rows[table->row_count++] = (Workload){.name = name, .count = 1};
    for (size_t column = 0; column < table->column_count && (plan->plugin || plan->peer);
         column++) {
        const char **end = table->columns[column].arguments;
        while (*end)
            end++;
        *end++ = plan->plugin ? "--plugin" : "--uci";
        *end++ = plan->plugin ? plan->plugin : plan->peer->spec.target;
        *end = plan->plugin ? NULL : "--no-search";
    }
}

#define CHECK "check", "--no-settings"

void plan_cases(const BenchPlan *plan, BenchTable *table) {
    /* The last number takes in the whole geometry. */
    static const char *const cases[2][3] = {{"4000", "20000", "70000"}, {"200", "1000"}};
    table->title = "The cost of a check, by its cases";
    table->unit = PROCESSOR_SECONDS;
    table->rounds = plan->rounds ? plan->rounds : 1;
    for (size_t i = 0; i < 3 && cases[plan->quick][i]; i++)
        add_run(table, cases[plan->quick][i], CHECK, "--jobs=1", "--cases", cases[plan->quick][i],
                NULL);
    add_subject(plan, table);
}

static const char *shard_for(const BenchPlan *plan) {
    static const char *const shards[2][2] = {{"--shard=1/11", "--shard=1/101"},
                                             {"--shard=1/1", "--shard=1/11"}};
    return shards[plan->plugin != NULL][plan->quick];
}

void plan_sweep(const BenchPlan *plan, BenchTable *table) {
    table->title = plan->plugin && !plan->quick ? "A sweep of KRvK" : "A shard of a sweep of KRvK";
    table->unit = PROCESSOR_SECONDS;
    add_run(table, "sweep", CHECK, "--jobs=1", "--sweep=KRvK", shard_for(plan), NULL);
    if (plan->plugin) /* a limit on the cases turns the batches off */
        add_run(table, "no batches", CHECK, "--jobs=1", "--sweep=KRvK", shard_for(plan),
                "--cases=1000000", NULL);
    add_subject(plan, table);
}

void plan_sweep_jobs(const BenchPlan *plan, BenchTable *table) {
    table->title = "The same sweep on more jobs";
    table->unit = MILLISECONDS;
    add_run(table, "1 job", CHECK, "--jobs=1", "--sweep=KRvK", shard_for(plan), NULL);
    add_run(table, "2 jobs", CHECK, "--jobs=2", "--sweep=KRvK", shard_for(plan), NULL);
    add_subject(plan, table);
}

void plan_games(const BenchPlan *plan, BenchTable *table) {
    if (!plan->games)
        return;
    table->title = "Reading a file of games";
    table->unit = PROCESSOR_SECONDS;
    table->rows[table->row_count++] = (Workload){.name = "games", .count = 1};
    add_run(table, "convert", "convert", "--to=fen", "--", plan->games, NULL);
    add_run(table, "legality", CHECK, "--jobs=1", "--legality", "--", plan->games, NULL);
    if (!plan->quick)
        add_run(table, "check", CHECK, "--jobs=1", "--", plan->games, NULL);
}
