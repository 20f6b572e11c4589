/* Accepted findings: the `findings` of an earlier JSON report. Each stored witness is asked again
 * and classified anew, so ids may change between versions and nothing is orphaned. */
#ifndef HARNESS_CHECK_BASELINE_H
#define HARNESS_CHECK_BASELINE_H

#include "harness/check/result.h"
#include "harness/findings/replay.h"

/* False, with an error in the result, if the file is no report of a format that we know. */
bool baseline_load(const char *path, FindingList *baseline, Result *result);

/* Adds what still fails to the result's findings, as known, and the rest to its fixed ones. */
void baseline_replay(FindingList *baseline, Session *session, Result *result);

/* After the run: accepts by id what has no witness to ask again, such as a fault in a file. */
void baseline_settle(FindingList *baseline, char *const *files, size_t file_count, Result *result);

#endif
