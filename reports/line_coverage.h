/* A campaign's coverage of the user's source. `coverage` is an item of its "line_coverage". */
#ifndef REPORTS_LINE_COVERAGE_H
#define REPORTS_LINE_COVERAGE_H

#include "harness/support/text.h"

#include <jansson.h>

/* "61.2% of 1,024 lines and 48.0% of 610 branches". */
void add_coverage_shares(const json_t *coverage, Text *out);

/* For a terminal: the lines never reached, and then each file's figures. */
void report_line_coverage(const json_t *coverage, Text *out);

/* An LCOV tracefile as Cobertura's XML, with paths relative to `root`. */
void report_cobertura(const char *tracefile, const char *root, double measured_at, Text *out);

#endif
