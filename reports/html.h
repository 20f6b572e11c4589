/* One self-contained page from the JSON that the commands write. */
#ifndef REPORTS_HTML_H
#define REPORTS_HTML_H

#include "harness/support/text.h"

#include <jansson.h>

typedef enum {
    DOCUMENT_CHECK,
    DOCUMENT_CAMPAIGN,
    DOCUMENT_BENCH,
    DOCUMENT_COVERAGE, /* gcovr's JSON summary */
    DOCUMENT_KIND_COUNT
} DocumentKind;

/* Borrowed; any member may be NULL. */
typedef struct {
    const json_t *of[DOCUMENT_KIND_COUNT];
    const char *covered_by; /* what ran while coverage was measured: "the tests" */
    const char *annotated_sources, *cobertura; /* paths from the page to gcovr's other reports */
} Documents;

/* Whether `json` is such a document, in a format that this version reads. */
bool document_is_readable(const json_t *json, DocumentKind kind, Text *problem);

void report_page(const Documents *documents, Text *out);

#endif
