/* What a run says on standard error while it lasts. A terminal gets one line that is rewritten. A
 * log gets each finding as it is confirmed, and a line now and then. One thread at a time. */
#ifndef HARNESS_CHECK_PROGRESS_H
#define HARNESS_CHECK_PROGRESS_H

#include "harness/check/result.h"

typedef enum { PROGRESS_NONE, PROGRESS_TERMINAL, PROGRESS_LOG } ProgressStyle;

typedef struct {
    ProgressStyle style;
    double started, shown_at;
    size_t findings_told[2]; /* of the subject, and of the files */
} Progress;

Progress progress_start(ProgressStyle style);
void progress_show(Progress *progress, uint64_t cases, int unmet, const FindingList *findings,
                   const FindingList *file_findings);
void progress_end(const Progress *progress);

#endif
