/* Cases that differ only a little from a given one. */
#ifndef HARNESS_CASES_NEIGHBOURS_H
#define HARNESS_CASES_NEIGHBOURS_H

#include "harness/rules/case.h"
#include "harness/support/random.h"

/* Makes one small change to the start or to a move. False, with the case as it was, if the change
 * that it drew leaves an invalid start or an illegal move. */
bool case_step_aside(Case *test_case, Random *random);

#endif
