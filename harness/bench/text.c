/* The benchmark's report as text, made from its JSON so that the two cannot differ. */
#include "harness/bench/bench.h"

#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 12, CELL_WIDTH = 11 };

typedef void CellWriter(const json_t *cell, char *text, size_t size);

static const char *string_at(const json_t *json, const char *key) {
    return json_string_value(json_object_get(json, key));
}

static double number_at(const json_t *json, const char *key) {
    return json_number_value(json_object_get(json, key));
}

static int decimals_for(double value) {
    return value < 10 ? 2 : value < 100 ? 1 : 0;
}

/* The spread is the range of the rounds as a share of their median. */
static void write_figure(const json_t *cell, char *text, size_t size) {
    const double median = number_at(cell, "median");
    const double range = number_at(cell, "most") - number_at(cell, "least");
    if (range > 0)
        snprintf(text, size, "%.*f ~%2.0f%%", decimals_for(median), median, 100 * range / median);
    else if (cell)
        snprintf(text, size, "%.*f", decimals_for(median), median);
}

static void write_number(const json_t *number, char *text, size_t size) {
    if (number)
        snprintf(text, size, "%.*f", decimals_for(json_number_value(number)),
                 json_number_value(number));
}

static void write_ratio(const json_t *cell, char *text, size_t size) {
    write_number(json_object_get(cell, "ratio"), text, size);
}

static void add_row(const json_t *columns, const char *name, const json_t *cells, CellWriter *write,
                    Text *out) {
    text_printf(out, "  %-*s", NAME_WIDTH - 2, name);
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const char *column = json_string_value(json_array_get(columns, i));
        char text[32] = "-";
        if (write)
            write(json_object_get(cells, column), text, sizeof text);
        text_printf(out, " %*s", CELL_WIDTH - 1, write ? text : column);
    }
    text_add(out, "\n");
}

static void add_rows(const json_t *table, CellWriter *write, Text *out) {
    const json_t *rows = json_object_get(table, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_row(json_object_get(table, "columns"), string_at(json_array_get(rows, i), "name"),
                json_object_get(json_array_get(rows, i), "cells"), write, out);
}

static void add_table(const json_t *table, Text *out) {
    const json_t *columns = json_object_get(table, "columns");
    const json_t *means = json_object_get(table, "geometric_mean");
    text_printf(out, "\n%s, in %s\n", string_at(table, "title"), string_at(table, "unit"));
    add_row(columns, "", NULL, NULL, out);
    add_rows(table, write_figure, out);
    if (json_array_size(columns) > 1) {
        text_printf(out, "As a multiple of '%s'\n", json_string_value(json_array_get(columns, 0)));
        add_rows(table, write_ratio, out);
    }
    if (means)
        add_row(columns, "mean of 6", means, write_number, out);
    if (strcmp(string_at(table, "id"), "counting") == 0)
        text_add(out,
                 "'list' and 'list+play' use only arb_legal_moves and arb_play: the first lists\n"
                 "the moves of the last ply, as Stockfish does; the second also plays each.\n");
}

void bench_add_text(const json_t *report, Text *out) {
    const json_t *machine = json_object_get(report, "machine");
    const json_t *tables = json_object_get(report, "tables");
    text_printf(out, "Arbiter %s, %s run; the bitboard's path is %s\n",
                string_at(report, "version"),
                json_is_true(json_object_get(report, "quick")) ? "quick" : "full",
                string_at(report, "default_path"));
    text_printf(out, "Machine  %s, %.0f cores, %s, %s\n", string_at(machine, "processor"),
                number_at(machine, "cores"), string_at(machine, "system"),
                string_at(machine, "compiler"));
    if (string_at(report, "peer"))
        text_printf(out, "Peer     %s\n", string_at(report, "peer"));
    text_printf(out,
                "Method   %s\n         ~N%% is the range of the rounds. Means are geometric.\n",
                string_at(report, "method"));
    for (size_t i = 0; i < json_array_size(tables); i++)
        add_table(json_array_get(tables, i), out);
}
