#include "harness/bench/measure.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t amount; /* of one pass over the workload */
    double rates[MOST_ROUNDS];
} Cell;

typedef struct {
    double least, median, most;
} Spread;

static const char *const unit_names[] = {
    [MILLION_NODES_A_SECOND] = "million nodes a second",
    [THOUSAND_POSITIONS_A_SECOND] = "thousand positions a second",
    [MILLISECONDS] = "milliseconds",
    [PROCESSOR_SECONDS] = "processor seconds",
};

static double in_unit(double rate, Unit unit) {
    if (unit == PROCESSOR_SECONDS)
        return 1 / rate;
    return unit == MILLISECONDS ? 1e3 / rate : rate / (unit == MILLION_NODES_A_SECOND ? 1e6 : 1e3);
}

static bool takes_part(const Contender *contender, const Workload *workload) {
    return !contender->peer || contender->peer->chess960 || !workload->positions[0].chess960;
}

static bool pass(const Contender *contender, const Workload *workload, unsigned depth,
                 Sample *sample, Text *problem) {
    for (size_t i = 0; i < workload->count; i++)
        if (!contender->work(contender, &workload->positions[i], depth, sample, problem))
            return false;
    return !interrupted();
}

/* A wrong count is never given a speed. */
static BenchOutcome verify(const Workload *workload, unsigned depth, uint64_t nodes,
                           Text *problem) {
    const Contender reference = {
        .work = try_perft, .backend = arb_bitboard(), .options = perft_options(1, 256)};
    Sample expected = {0};
    if (!pass(&reference, workload, depth, &expected, problem))
        return BENCH_UNFINISHED;
    if (expected.amount == nodes)
        return BENCH_DONE;
    text_printf(problem,
                "%" PRIu64 " nodes at depth %u, where the bitboard counts %" PRIu64
                "; 'arbiter check' finds the cause",
                nodes, depth, expected.amount);
    return BENCH_WRONG_COUNT;
}

/* The first cell that counted the same tree with the same result has been verified already. */
static bool is_vouched_for(const BenchTable *table, const Cell *row, size_t column) {
    for (size_t other = 0; other < column; other++)
        if (table->columns[other].plies_fewer == table->columns[column].plies_fewer &&
            row[other].amount && row[other].amount == row[column].amount)
            return true;
    return table->unit != MILLION_NODES_A_SECOND;
}

static BenchOutcome measure_cell(const BenchTable *table, const Workload *workload, Cell *row,
                                 size_t column, unsigned round, Text *problem) {
    const Contender *contender = &table->columns[column];
    const unsigned depth = workload->depth - contender->plies_fewer;
    Sample total = {0};
    do {
        const uint64_t before = total.amount, earlier = row[column].amount;
        if (!pass(contender, workload, depth, &total, problem))
            return BENCH_UNFINISHED;
        row[column].amount = total.amount - before;
        if ((!earlier || row[column].amount != earlier) && !is_vouched_for(table, row, column)) {
            const BenchOutcome outcome = verify(workload, depth, row[column].amount, problem);
            if (outcome != BENCH_DONE)
                return outcome;
        }
    } while (total.seconds < table->least_seconds);
    row[column].rates[round] = (double)total.amount / total.seconds;
    return BENCH_DONE;
}

static BenchOutcome measure_row(const BenchTable *table, const Workload *workload, Cell *row,
                                unsigned round, Text *problem) {
    BenchOutcome outcome = BENCH_DONE;
    Text cause = {0};
    for (size_t column = 0; column < table->column_count && outcome == BENCH_DONE; column++) {
        if (takes_part(&table->columns[column], workload))
            outcome = measure_cell(table, workload, row, column, round, &cause);
        if (outcome != BENCH_DONE)
            text_printf(problem, "%s, %s: %s", workload->name, table->columns[column].name,
                        interrupted() ? "interrupted" : text_string(&cause));
    }
    text_free(&cause);
    return outcome;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Spread spread_of(double *values, unsigned count) {
    qsort(values, count, sizeof *values, ascending);
    return (Spread){values[0], (values[(count - 1) / 2] + values[count / 2]) / 2,
                    values[count - 1]};
}

/* Each round is compared with the same round of the first column. 0 if either took no part. */
static double ratio_of(const BenchTable *table, const Cell *row, size_t column) {
    double ratios[MOST_ROUNDS];
    if (!row[0].amount || !row[column].amount)
        return 0;
    for (unsigned round = 0; round < table->rounds; round++)
        ratios[round] = row[column].rates[round] / row[0].rates[round];
    const double speed = spread_of(ratios, table->rounds).median;
    return table->unit == PROCESSOR_SECONDS ? 1 / speed : speed;
}

static json_t *cell_json(const BenchTable *table, const Workload *workload, const Cell *row,
                         size_t column) {
    double values[MOST_ROUNDS];
    for (unsigned round = 0; round < table->rounds; round++)
        values[round] = in_unit(row[column].rates[round], table->unit);
    const Spread spread = spread_of(values, table->rounds);
    const double ratio = ratio_of(table, row, column);
    json_t *json = json_pack("{sf sf sf so*}", "median", spread.median, "least", spread.least,
                             "most", spread.most, "ratio", ratio > 0 ? json_real(ratio) : NULL);
    if (table->unit == MILLION_NODES_A_SECOND) {
        json_object_set_new(json, "depth",
                            json_integer(workload->depth - table->columns[column].plies_fewer));
        json_object_set_new(json, "nodes", json_sprintf("%" PRIu64, row[column].amount));
    }
    return json;
}

static json_t *row_json(const BenchTable *table, const Workload *workload, const Cell *row) {
    json_t *cells = json_object();
    for (size_t column = 0; column < table->column_count; column++)
        if (row[column].amount)
            json_object_set_new(cells, table->columns[column].name,
                                cell_json(table, workload, row, column));
    return json_pack("{ss sI so}", "name", workload->name, "positions", (json_int_t)workload->count,
                     "cells", cells);
}

static json_t *means_json(const BenchTable *table, Cell cells[][MOST_COLUMNS]) {
    json_t *means = json_object();
    for (size_t column = 0; column < table->column_count; column++) {
        double logarithms = 0;
        for (size_t row = 0; row < table->mean_rows; row++)
            logarithms += log(ratio_of(table, cells[row], column));
        json_object_set_new(means, table->columns[column].name,
                            json_real(exp(logarithms / (double)table->mean_rows)));
    }
    return means;
}

static json_t *table_json(const BenchTable *table, Cell cells[][MOST_COLUMNS]) {
    json_t *columns = json_array(), *rows = json_array();
    for (size_t column = 0; column < table->column_count; column++)
        json_array_append_new(columns, json_string(table->columns[column].name));
    for (size_t row = 0; row < table->row_count; row++)
        json_array_append_new(rows, row_json(table, &table->rows[row], cells[row]));
    return json_pack("{ss ss ss si so so so*}", "id", table->id, "title", table->title, "unit",
                     unit_names[table->unit], "rounds", (int)table->rounds, "columns", columns,
                     "rows", rows, "geometric_mean",
                     table->mean_rows ? means_json(table, cells) : NULL);
}

BenchOutcome measure_table(const BenchTable *table, json_t *tables, Text *problem) {
    Cell cells[MOST_ROWS][MOST_COLUMNS] = {0};
    for (unsigned round = 0; round < table->rounds; round++)
        for (size_t row = 0; row < table->row_count; row++) {
            const BenchOutcome outcome =
                measure_row(table, &table->rows[row], cells[row], round, problem);
            if (outcome != BENCH_DONE)
                return outcome;
        }
    json_array_append_new(tables, table_json(table, cells));
    return BENCH_DONE;
}
