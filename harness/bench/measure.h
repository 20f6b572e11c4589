/* Measuring one table. Within a round every contender takes its turn at a workload, so that a
 * change in the machine's speed falls on all alike. */
#ifndef HARNESS_BENCH_MEASURE_H
#define HARNESS_BENCH_MEASURE_H

#include "harness/bench/bench.h"
#include "harness/bench/contenders.h"

enum { MOST_ROWS = 8, MOST_COLUMNS = 12 };

typedef enum {
    MILLION_NODES_A_SECOND,
    THOUSAND_POSITIONS_A_SECOND,
    MILLISECONDS,
    PROCESSOR_SECONDS
} Unit;

/* Ratios are to the first column: of speed, but of cost for PROCESSOR_SECONDS. Counts of nodes are
 * verified. */
typedef struct {
    const char *id, *title;
    Unit unit;
    unsigned rounds;
    double least_seconds; /* short work is repeated until a sample lasts this long */
    size_t mean_rows;     /* the geometric mean covers this many rows from the top, if any */
    size_t row_count, column_count;
    Workload rows[MOST_ROWS];
    Contender columns[MOST_COLUMNS];
} BenchTable;

/* Appends the table's figures to the JSON array `tables` if the outcome is BENCH_DONE. */
BenchOutcome measure_table(const BenchTable *table, json_t *tables, Text *problem);

#endif
