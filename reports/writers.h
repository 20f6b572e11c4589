/* The report writers, one a format. Each adds to `out` and keeps others' text as text. */
#ifndef REPORTS_WRITERS_H
#define REPORTS_WRITERS_H

#include "harness/check/result.h"

/* For a terminal; its last line is the verdict. */
void report_text(const Result *result, bool color, Text *out);

/* One finding as report_text shows it, ending with a newline. */
void report_finding_text(const Finding *finding, bool color, Text *out);

/* A finding's "crash", which may be NULL. */
void report_crash_text(const json_t *crash, Text *out);

void report_json(const Result *result, Text *out);
void report_junit(const Result *result, Text *out);
void report_markdown(const Result *result, Text *out);
void report_html(const Result *result, Text *out);

/* The findings as a regression suite that `arbiter check FILE` reads. */
void report_epd(const Result *result, Text *out);

typedef struct {
    const char *top;      /* the repository's folder */
    const char *fallback; /* the file in it that gets the findings which have no line */
} SarifPlaces;

/* From the document of `check --json` or of `campaign report --json`. */
void report_sarif(const json_t *report, const SarifPlaces *places, Text *out);

/* The document that report_json writes. The caller owns the reference. */
json_t *result_to_json(const Result *result);

/* The document of `campaign report --json` as a page. */
void report_campaign_html(const json_t *campaign, Text *out);

#endif
