/* Which lines and branches of the user's source a campaign reaches, measured by llvm-cov. */
#ifndef HARNESS_CAMPAIGN_LINE_COVERAGE_H
#define HARNESS_CAMPAIGN_LINE_COVERAGE_H

#include "harness/campaign/store.h"

/* Adds the profiles that the `coverage` program of `compiled` has left in the folder `profiles`,
 * as an LCOV tracefile. False if llvm-cov fails, which has then said why. */
bool line_coverage_export(const char *compiled, const char *profiles, Text *lcov);

/* Runs the subject's corpus and a short `check` through that program, and stores the result with
 * the subject's last run. `arbiter` is the path of this program. False after a complaint. */
bool line_coverage_measure(Store *store, const char *subject, const char *compiled,
                           const char *arbiter);

#endif
