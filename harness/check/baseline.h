/* A baseline's part in a run of `check`. findings/baseline.h has the policy. */
#ifndef HARNESS_CHECK_BASELINE_H
#define HARNESS_CHECK_BASELINE_H

#include "harness/check/result.h"
#include "harness/findings/baseline.h"

/* Before the run: adds the faults that are new where the baseline has a right answer, then what
 * still fails, as known, and the rest to the fixed ones. */
void baseline_replay(Baseline *baseline, const Session *session, Result *result);

/* After it: accepts by id what a replay cannot settle, such as a fault in a file. */
void baseline_settle(Baseline *baseline, char *const *files, size_t file_count, Result *result);

#endif
