/* The parts that every page is made of; assets/page.css gives them their look. */
#ifndef REPORTS_WIDGETS_H
#define REPORTS_WIDGETS_H

#include "reports/document.h"
#include "reports/markup.h"

typedef enum { TONE_GOOD, TONE_BAD, TONE_WARN, TONE_IDLE, TONE_INFO } Tone;

/* Its class in the style sheet. */
const char *tone_name(Tone tone);

typedef struct {
    Text body;
    Text navigation; /* a link to each section */
} Page;

/* Returns where the content goes. */
Text *section_open(Page *page, const char *id, const char *title);
void section_close(Page *page);

/* A number in words, as a value that lives to the end of the expression. */
typedef struct {
    char text[32];
} Numeral;

Numeral in_full(double number);              /* "1,234,567" */
Numeral in_short(double number);             /* "1.23 M" */
Numeral as_duration(double seconds);         /* "2.5 h" */
Numeral as_share(double part, double whole); /* "99.9%", never rounded up; a dash for 0 of 0 */
Numeral as_moment(const char *iso_time);     /* "2026-03-01 02:00 UTC" */

void add_badge(Text *out, Tone tone, const char *word);

/* One of the large numbers in a block of class "figures". */
void add_figure(Text *out, const char *value, const char *label);

/* A row of a list of class "facts"; nothing if `value` is empty. */
void add_fact_row(Text *out, const char *label, const char *value);

/* The same for a list of strings in a document. */
void add_fact_list(Text *out, const char *label, const json_t *strings, const char *separator);

/* A bar filled to `share`, with a whisker from `low` to `high` if they differ; all from 0 to 1. */
void add_meter(Text *out, Tone tone, double share, double low, double high);

/* A shell command to copy; nothing if it is NULL or empty. */
void add_command(Text *out, const char *command);

typedef enum { CELL_TEXT, CELL_MOMENT, CELL_COUNT, CELL_SHORT, CELL_DURATION } CellKind;

typedef struct {
    const char *heading; /* NULL ends a list of columns */
    const char *key;
    CellKind kind;
} Column;

/* A list of objects as a card, folded if it is long; nothing if it is empty. */
void add_table(Text *out, const char *title, const Column *columns, const json_t *rows);

#endif
