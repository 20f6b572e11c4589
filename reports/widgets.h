/* The parts that every page is made of; assets/page.css gives them their look. */
#ifndef REPORTS_WIDGETS_H
#define REPORTS_WIDGETS_H

#include "reports/document.h"
#include "reports/numerals.h"
#include "reports/template.h"

typedef enum { TONE_GOOD, TONE_BAD, TONE_WARN, TONE_IDLE, TONE_INFO } Tone;

/* Its class in the style sheet. */
const char *tone_name(Tone tone);

typedef struct {
    Text body;
    Text navigation; /* a link to each section */
} Page;

/* Frees `content`, which is HTML. Adds nothing if that is empty. */
void add_section(Page *page, const char *id, const char *title, Text *content);

/* A bar filled to `share`, with a whisker from `low` to `high` if they differ; all from 0 to 1.
 * The caller frees the HTML. */
Text meter(Tone tone, double share, double low, double high);

#endif
