#include "reports/plot.h"
#include "reports/sections.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *column_at(const json_t *table, size_t index) {
    const char *name = json_string_value(json_array_get(json_object_get(table, "columns"), index));
    return name ? name : "";
}

static const char *column_label(const json_t *bench, const char *column) {
    return strcmp(column, "peer") == 0 ? string_in(bench, "peer") : column;
}

static const json_t *cell_at(const json_t *table, const json_t *row, size_t index) {
    return json_object_get(json_object_get(row, "cells"), column_at(table, index));
}

void add_bench_figures(Text *out, const json_t *bench) {
    const json_t *table;
    FOR_EACH_IN (table, bench, "tables") {
        const double mean =
            number_in(json_object_get(table, "geometric_mean"), string_in(bench, "default_path"));
        if (mean > 0)
            FILL(out, "bench/figure", NUMBER("mean", mean),
                 TEXT("first_column", column_label(bench, column_at(table, 0))));
    }
}

static Tone tone_of(const json_t *bench, const json_t *table, const char *column) {
    if (strcmp(column, "peer") == 0)
        return TONE_WARN;
    const bool compares_backends = json_object_get(table, "geometric_mean") != NULL;
    return !compares_backends || has_string(bench, "default_path", column) ? TONE_INFO : TONE_IDLE;
}

static void add_means(Text *out, const json_t *bench, const json_t *table) {
    const json_t *means = json_object_get(table, "geometric_mean");
    double most = 0;
    for (size_t i = 0; i < length_in(table, "columns"); i++)
        most = fmax(most, number_in(means, column_at(table, i)));
    for (size_t i = 0; i < length_in(table, "columns"); i++) {
        const char *column = column_at(table, i);
        const double mean = number_in(means, column);
        if (mean <= 0)
            continue;
        Text bar = meter(tone_of(bench, table, column), mean / most, 0, 0);
        FILL(out, "bench/mean", TEXT("label", column_label(bench, column)), NUMBER("mean", mean),
             HTML("meter", &bar));
    }
}

static void add_bar(Text *out, const char *label, Tone tone, const json_t *cell, double scale) {
    const double least = number_in(cell, "least"), most = number_in(cell, "most");
    Text bar = meter(tone, number_in(cell, "median") / scale, least / scale, most / scale);
    FILL(out, "bench/bar", FROM(cell), TEXT("label", label), NUMBER("varies", most > least),
         HTML("meter", &bar));
}

static void add_row(Text *out, const json_t *bench, const json_t *table, const json_t *row) {
    double scale = 1e-9;
    for (size_t i = 0; i < length_in(table, "columns"); i++)
        scale = fmax(scale, number_in(cell_at(table, row, i), "most"));
    Text bars = {0};
    for (size_t i = 0; i < length_in(table, "columns"); i++) {
        const char *column = column_at(table, i);
        if (cell_at(table, row, i))
            add_bar(&bars, column_label(bench, column), tone_of(bench, table, column),
                    cell_at(table, row, i), scale);
    }
    FILL(out, "bench/row", FROM(row), HTML("bars", &bars));
}

/* The columns are named "1 thread", "2 threads" and so on. */
static void add_scaling(Text *out, const json_t *table, const json_t *row) {
    PlotPoint *points = allocate(length_in(table, "columns") + 1, sizeof *points);
    char *title = format_string("%s: speed-up by threads", string_in(row, "name"));
    Plot plot = {title, "×", {{"measured", TONE_INFO}, {"linear", TONE_IDLE}}, points, 0};
    for (size_t i = 0; i < length_in(table, "columns"); i++) {
        const double threads = (double)strtoul(column_at(table, i), NULL, 10);
        const double ratio = number_in(cell_at(table, row, i), "ratio");
        if (ratio > 0)
            points[plot.count++] = (PlotPoint){threads, in_short(threads), {ratio, threads}};
    }
    if (plot.count > 1)
        add_plot(out, &plot);
    free(title);
    free(points);
}

static void add_measurements(Text *out, const json_t *bench, const json_t *table) {
    Text means = {0}, cards = {0}, plots = {0};
    add_means(&means, bench, table);
    const json_t *row;
    FOR_EACH_IN (row, table, "rows") {
        add_row(&cards, bench, table, row);
        if (has_string(table, "id", "threads"))
            add_scaling(&plots, table, row);
    }
    FILL(out, "bench/table", FROM(table), NUMBER("has_ratios", length_in(table, "columns") > 1),
         TEXT("first_column", column_label(bench, column_at(table, 0))), HTML("means", &means),
         HTML("cards", &cards), HTML("plots", &plots));
}

void add_bench_section(Page *page, const json_t *bench) {
    Text html = {0};
    FILL(&html, "bench/method", FROM(bench));
    const json_t *table;
    FOR_EACH_IN (table, bench, "tables")
        add_measurements(&html, bench, table);
    add_section(page, "performance", "Performance", &html);
}
