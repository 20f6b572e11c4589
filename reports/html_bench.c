#include "reports/plot.h"
#include "reports/sections.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Numeral as_figure(double value) {
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.*f",
             value < 10    ? 2
             : value < 100 ? 1
                           : 0,
             value);
    return value < 1000 ? numeral : in_full(round(value));
}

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
        if (mean <= 0)
            continue;
        char *value = format_string("%s×", as_figure(mean).text);
        char *label = format_string("the speed of %s", column_label(bench, column_at(table, 0)));
        add_figure(out, value, label);
        free(value);
        free(label);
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
    if (!means)
        return;
    double most = 0;
    for (size_t i = 0; i < length_in(table, "columns"); i++)
        most = fmax(most, number_in(means, column_at(table, i)));
    text_add(out, "<div class=\"card\"><h4>Geometric mean <small>of the first six</small>"
                  "</h4>\n");
    for (size_t i = 0; i < length_in(table, "columns"); i++) {
        const char *column = column_at(table, i);
        const double mean = number_in(means, column);
        if (mean <= 0)
            continue;
        markup_printf(out, "<p class=\"bar\"><span>%s</span> <b>%s×</b>",
                      column_label(bench, column), as_figure(mean).text);
        add_meter(out, tone_of(bench, table, column), mean / most, 0, 0);
        text_add(out, "</p>\n");
    }
    text_add(out, "</div>\n");
}

static void add_bar(Text *out, const char *label, Tone tone, const json_t *cell, double scale) {
    const double least = number_in(cell, "least"), most = number_in(cell, "most");
    const double median = number_in(cell, "median");
    markup_printf(out, "<p class=\"bar\"><span>%s</span> <span><b>%s</b>", label,
                  as_figure(median).text);
    if (most > least)
        markup_printf(out, " <small>%s–%s</small>", as_figure(least).text, as_figure(most).text);
    if (number_in(cell, "ratio") > 0)
        markup_printf(out, " <small class=\"ratio\">%s×</small>",
                      as_figure(number_in(cell, "ratio")).text);
    text_add(out, "</span>");
    add_meter(out, tone, median / scale, least / scale, most / scale);
    text_add(out, "</p>\n");
}

static void add_row(Text *out, const json_t *bench, const json_t *table, const json_t *row) {
    double scale = 1e-9;
    for (size_t i = 0; i < length_in(table, "columns"); i++)
        scale = fmax(scale, number_in(cell_at(table, row, i), "most"));
    markup_printf(out, "<div class=\"card\"><h4>%s</h4>\n", string_in(row, "name"));
    for (size_t i = 0; i < length_in(table, "columns"); i++) {
        const char *column = column_at(table, i);
        if (cell_at(table, row, i))
            add_bar(out, column_label(bench, column), tone_of(bench, table, column),
                    cell_at(table, row, i), scale);
    }
    text_add(out, "</div>\n");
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
    markup_printf(out, "<h3>%s</h3>\n<p class=\"soft\">In %s; rounds: %s.",
                  string_in(table, "title"), string_in(table, "unit"),
                  in_full(number_in(table, "rounds")).text);
    if (length_in(table, "columns") > 1)
        markup_printf(out, " Ratios are to “%s”.", column_label(bench, column_at(table, 0)));
    if (has_string(table, "id", "counting"))
        text_add(out, " Blue is the bitboard's path on this processor. “list” stores the moves of "
                      "the last ply, and “list+play” also plays each.");
    text_add(out, "</p>\n<div class=\"cards\">\n");
    add_means(out, bench, table);
    const json_t *row;
    FOR_EACH_IN (row, table, "rows")
        add_row(out, bench, table, row);
    if (has_string(table, "id", "threads")) {
        text_add(out, "</div>\n<div class=\"cards\">\n");
        FOR_EACH_IN (row, table, "rows")
            add_scaling(out, table, row);
    }
    text_add(out, "</div>\n");
}

static void add_method(Text *out, const json_t *bench) {
    const json_t *machine = json_object_get(bench, "machine");
    text_add(out, "<dl class=\"card facts\">\n");
    add_fact_row(out, "processor", string_in(machine, "processor"));
    add_fact_row(out, "cores", in_full(number_in(machine, "cores")).text);
    add_fact_row(out, "system", string_in(machine, "system"));
    add_fact_row(out, "compiler", string_in(machine, "compiler"));
    add_fact_row(out, "bitboard path", string_in(bench, "default_path"));
    add_fact_row(out, "peer", string_in(bench, "peer"));
    markup_printf(out,
                  "<dt>method</dt><dd>%s A whisker spans the least and the greatest round.%s</dd>\n"
                  "</dl>\n",
                  string_in(bench, "method"),
                  json_is_true(json_object_get(bench, "quick")) ? " This was a quick run." : "");
}

void add_bench_section(Page *page, const json_t *bench) {
    Text *out = section_open(page, "performance", "Performance");
    add_method(out, bench);
    const json_t *table;
    FOR_EACH_IN (table, bench, "tables")
        add_measurements(out, bench, table);
    section_close(page);
}
