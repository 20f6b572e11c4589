/* `check --base`: an older build, which is asked wherever the subject is wrong. What it gets wrong
 * too is known, and only the rest fails the run. */
#ifndef HARNESS_CHECK_BASE_H
#define HARNESS_CHECK_BASE_H

#include "harness/check/triage.h"

/* NULL if the options name no base, or if it does not start, which `result` then says. */
Base *base_open(const CheckOptions *options, Result *result);

/* Takes the failing cases that the base shares out of the job. From then on, `session` shrinks no
 * case into one of those. It must be called from one thread at a time. */
void base_take_shared(Base *base, Triage *triage, Session *session, Job *job);

/* Adds the known findings, those that were fixed, and the comparison of speed. Frees `base`, which
 * may be NULL. */
void base_finish(Base *base, Result *result);

#endif
