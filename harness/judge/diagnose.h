/* From a sighting to a finding: shrink it, find its root, confirm it, and explain it. */
#ifndef HARNESS_JUDGE_DIAGNOSE_H
#define HARNESS_JUDGE_DIAGNOSE_H

#include "harness/judge/cause.h"
#include "harness/judge/sighting.h"

/* Adds the finding to `findings` or, if its id is there, keeps the smaller witness. Returns it, or
 * NULL if a failure did not happen again. */
Finding *diagnose(Session *session, const Sighting *sighting, FindingList *findings);

/* Turns a shrunk sighting into the simplest one that the same fault gives. */
void find_root(Session *session, Sighting *sighting);

/* The settled cause, made sharper by a few more questions. */
Cause tested_cause(Session *session, const Sighting *sighting);

/* Whether the flaw shows in a new process. If so, the session holds that judgement. */
bool confirm(Session *session, Sighting *sighting);

/* Right after confirm; asks the mailbox's opinion, then further questions for the cause. */
Finding finding_of(Session *session, const Sighting *sighting);

#endif
