/* Failures and wrong answers that a new process does not show at once: they need history or luck.
 */
#ifndef HARNESS_FINDINGS_INTERMITTENT_H
#define HARNESS_FINDINGS_INTERMITTENT_H

#include "harness/findings/finding.h"

/* Puts the questions `before` to a new process, and then the failing case's own, up to `repeat`
 * times. Returns which of those times failed in the same way, from 1, or 0 if none did. If one
 * did, the failing case and `response` have that mismatch. */
uint64_t ask_in_conversation(const Session *session, const QuestionList *before,
                             FailingCase *failing, uint64_t repeat, Response *response);

/* False if it could not be made to happen again. Else the caller frees `finding`. */
bool diagnose_intermittent(const Session *session, const FailingCase *failing, Finding *finding);

/* It was seen twice, and has no witness that shows it again. */
bool finding_is_unrepeatable(const Finding *finding);

bool finding_is_intermittent(const Finding *finding);

/* The one among `findings` that such a mismatch is most likely another sign of, or NULL. */
Finding *intermittent_finding_like(const FindingList *findings, FindingKind kind);

#endif
