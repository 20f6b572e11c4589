/* Further questions to the subject, which find out what a failing case is really about. */
#ifndef HARNESS_EXPLAIN_EXPERIMENTS_H
#define HARNESS_EXPLAIN_EXPERIMENTS_H

#include "harness/explain/cause.h"

/* Makes the case as small as it can be while it fails for the same cause. */
void shrink_failing_case(const Session *session, FailingCase *failing);

/* Turns a shrunk case into the simplest one that the same fault gives. */
void find_root(const Session *session, FailingCase *failing);

/* The settled cause, told from like ones: loading from playing, one colour from both. */
Cause tested_cause(const Session *session, const FailingCase *failing);

#endif
