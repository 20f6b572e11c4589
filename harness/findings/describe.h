/* A finding for a failing case that is as small as it will get. The caller frees it. */
#ifndef HARNESS_FINDINGS_DESCRIBE_H
#define HARNESS_FINDINGS_DESCRIBE_H

#include "harness/findings/finding.h"

/* `response` is the one that showed the mismatch. Asks the mailbox's opinion of it, and then
 * further questions for the cause. */
Finding finding_of(const Session *session, const FailingCase *failing, const Response *response);

/* For one that shows only after the questions `before`, or within `repeat` times of asking. */
Finding finding_in_conversation(const Session *session, const FailingCase *failing,
                                ExperimentResult result, const QuestionList *before,
                                uint64_t repeat, const Response *response);

/* For one that a new process did not show again. */
Finding unconfirmed_finding(const Session *session, const FailingCase *failing);

#endif
