/* From a failing case to a finding: shrink it, find its root, confirm it, and explain it. */
#ifndef HARNESS_FINDINGS_DIAGNOSE_H
#define HARNESS_FINDINGS_DIAGNOSE_H

#include "harness/findings/finding.h"

/* Adds the finding to `findings` or, if its id is there, keeps the smaller witness. Returns it, or
 * NULL if it did not happen again. */
Finding *diagnose(const Session *session, const FailingCase *failing, FindingList *findings);

/* Asks what a fuzzer asks about a case, and adds what fails to `list`. */
void examine_fully(const Session *session, const Case *test_case, unsigned depth,
                   FailingCaseList *list);

/* Asks all that the subject answers at the end of the case, counting to `depth`. Cheap: it does not
 * shrink. True if nothing disagreed. */
bool session_agrees(const Session *session, const Case *test_case, unsigned depth);

/* The same questions, but each disagreement is diagnosed. */
bool session_diagnose(const Session *session, const Case *test_case, unsigned depth,
                      FindingList *findings);

#endif
