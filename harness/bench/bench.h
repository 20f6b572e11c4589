/* The benchmark: tables of workloads by contenders, measured in turn. docs/performance.md gives the
 * method and the JSON. */
#ifndef HARNESS_BENCH_BENCH_H
#define HARNESS_BENCH_BENCH_H

#include "harness/subjects/subject.h"

#include <jansson.h>

typedef struct {
    Subject *peer;              /* may be NULL */
    const char *plugin, *games; /* files; either may be NULL */
    bool quick;                 /* smaller trees, for about ten seconds in all */
    const char *only;           /* the id of the one table to measure, or NULL */
    unsigned rounds;            /* at most MOST_ROUNDS; 0 leaves it to each table */
    bool progress;              /* names each table on standard error as it starts */
} BenchPlan;

enum { MOST_ROUNDS = 25 };

typedef enum { BENCH_DONE, BENCH_WRONG_COUNT, BENCH_UNFINISHED } BenchOutcome;

/* The id of each table in turn; NULL after the last. */
const char *bench_table_id(size_t index);

/* `*report` is the caller's to release. Unless the outcome is BENCH_DONE, it holds the tables that
 * were finished, and `problem` says what went wrong. */
BenchOutcome bench_run(const BenchPlan *plan, json_t **report, Text *problem);

/* A report of bench_run, for people. */
void bench_add_text(const json_t *report, Text *out);

#endif
