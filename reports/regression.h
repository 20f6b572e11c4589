/* Findings as regression tests in the calls of one of the libraries that --library knows. */
#ifndef REPORTS_REGRESSION_H
#define REPORTS_REGRESSION_H

#include "harness/check/result.h"

/* Adds a whole test file, with a test for each finding that fails while the fault is there. */
void report_regression_tests(const Result *result, Text *out);

#endif
