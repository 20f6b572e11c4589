/* How deep to count at a job's case, and what else to ask. Topics are bits by Topic. */
#ifndef HARNESS_CHECK_PLAN_H
#define HARNESS_CHECK_PLAN_H

#include "harness/check/job.h"
#include "harness/rules/situations.h"

QuestionPlan plan_for(const Worker *worker, const Job *job);

/* The topics to ask for certain at the end of `test_case`, which has those cells. */
unsigned emphasis_of(const Job *job, const Case *test_case, const CellList *cells);

/* The topics of which one must be answered for a situation with that need to have been tested. */
unsigned topics_that_test(Need need);

#endif
