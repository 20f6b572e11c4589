/* Check, mate and the draws: what the Laws say of each, and where they leave room. */
#ifndef HARNESS_QUESTIONS_STATUS_H
#define HARNESS_QUESTIONS_STATUS_H

#include "harness/questions/question.h"

/* Bits by Status. Those in neither set must be false, unless no mate is possible after all. */
typedef struct {
    unsigned must;
    unsigned may;
} Statuses;

Statuses statuses_due(const Case *test_case, const arb_backend *reference,
                      const Conventions *conventions);

#endif
