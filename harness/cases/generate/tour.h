/* A short tour of the rare moves and states, for questions that are asked too seldom to be sure of
 * meeting them. Each stop is a position and one move, for White and then for Black. */
#ifndef HARNESS_CASES_GENERATE_TOUR_H
#define HARNESS_CASES_GENERATE_TOUR_H

#include "harness/rules/case.h"

/* False after the last. */
bool tour_case(uint64_t index, Case *test_case);

#endif
