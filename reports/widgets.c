#include "reports/widgets.h"

#include "reports/wording.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *tone_name(Tone tone) {
    static const char *const names[] = {[TONE_GOOD] = "good",
                                        [TONE_BAD] = "bad",
                                        [TONE_WARN] = "warn",
                                        [TONE_IDLE] = "idle",
                                        [TONE_INFO] = "info"};
    return names[tone];
}

Text *section_open(Page *page, const char *id, const char *title) {
    markup_printf(&page->navigation, "<a href=\"#%s\">%s</a>\n", id, title);
    markup_printf(&page->body, "<section id=\"%s\">\n<h2>%s</h2>\n", id, title);
    return &page->body;
}

void section_close(Page *page) {
    text_add(&page->body, "</section>\n");
}

Numeral in_full(double number) {
    Numeral numeral;
    grouped((uint64_t)number, numeral.text);
    return numeral;
}

Numeral in_short(double number) {
    static const char *const units[] = {"", " k", " M", " G", " T", " P"};
    size_t unit = 0;
    for (; number >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        number /= 1000;
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.3g%s", number, units[unit]);
    return numeral;
}

Numeral as_duration(double seconds) {
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds)
        unit++;
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.1f %s", seconds / units[unit].seconds,
             units[unit].name);
    return numeral;
}

Numeral as_share(double part, double whole) {
    Numeral numeral = {"–"};
    if (whole > 0)
        snprintf(numeral.text, sizeof numeral.text, "%.4g%%", floor(1000 * part / whole) / 10);
    return numeral;
}

Numeral as_moment(const char *iso_time) {
    Numeral numeral = {""};
    if (strlen(iso_time) > 16)
        snprintf(numeral.text, sizeof numeral.text, "%.10s %.5s UTC", iso_time, iso_time + 11);
    return numeral;
}

void add_badge(Text *out, Tone tone, const char *word) {
    markup_printf(out, "<span class=\"badge %s\">%s</span>", tone_name(tone), word);
}

void add_figure(Text *out, const char *value, const char *label) {
    markup_printf(out, "<p><b>%s</b> <small>%s</small></p>\n", value, label);
}

void add_fact_row(Text *out, const char *label, const char *value) {
    if (*value)
        markup_printf(out, "<dt>%s</dt><dd>%s</dd>\n", label, value);
}

void add_fact_list(Text *out, const char *label, const json_t *strings, const char *separator) {
    Text joined = {0};
    for (size_t i = 0; i < json_array_size(strings); i++) {
        const char *string = json_string_value(json_array_get(strings, i));
        text_printf(&joined, "%s%s", i ? separator : "", string ? string : "");
    }
    add_fact_row(out, label, text_string(&joined));
    text_free(&joined);
}

static double percent(double share) {
    return share > 1 ? 100 : share > 0 ? 100 * share : 0;
}

void add_meter(Text *out, Tone tone, double share, double low, double high) {
    markup_printf(out, "<span class=\"meter %s\"><i style=\"width:%.2f%%\"></i>", tone_name(tone),
                  percent(share));
    if (high > low)
        markup_printf(out, "<u style=\"left:%.2f%%;width:%.2f%%\"></u>", percent(low),
                      percent(high) - percent(low));
    text_add(out, "</span>");
}

void add_command(Text *out, const char *command) {
    if (command && *command)
        markup_printf(out, "<div class=\"command\"><code>%s</code></div>\n", command);
}

static void add_cell(Text *out, const Column *column, const json_t *row) {
    static Numeral (*const numerals[])(double) = {
        [CELL_COUNT] = in_full, [CELL_SHORT] = in_short, [CELL_DURATION] = as_duration};
    const char *string = string_in(row, column->key);
    if (column->kind == CELL_TEXT)
        markup_printf(out, "<td>%s</td>", string);
    else if (column->kind == CELL_MOMENT)
        markup_printf(out, "<td class=\"tight\">%s</td>", as_moment(string).text);
    else
        markup_printf(out, "<td class=\"number\">%s</td>",
                      numerals[column->kind](number_in(row, column->key)).text);
}

void add_table(Text *out, const char *title, const Column *columns, const json_t *rows) {
    enum { MAX_ROWS_UNFOLDED = 15 };
    const size_t count = json_array_size(rows);
    if (count == 0)
        return;
    markup_printf(out,
                  "<details class=\"card\"%s><summary><b>%s</b></summary>\n"
                  "<div class=\"scroll\"><table><tr>",
                  count <= MAX_ROWS_UNFOLDED ? " open" : "", title);
    for (const Column *column = columns; column->heading; column++)
        markup_printf(out, "<th class=\"%s\">%s</th>", column->kind >= CELL_COUNT ? "number" : "",
                      column->heading);
    for (size_t i = 0; i < count; i++) {
        text_add(out, "</tr>\n<tr>");
        for (const Column *column = columns; column->heading; column++)
            add_cell(out, column, json_array_get(rows, i));
    }
    text_add(out, "</tr></table></div></details>\n");
}
