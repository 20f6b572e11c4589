/* What the Laws say of each status at the end of a case, where they leave room, and why. */
#ifndef HARNESS_JUDGE_STATUSES_H
#define HARNESS_JUDGE_STATUSES_H

#include "harness/judge/conventions.h"

/* Bits by Status. Those in neither set must be false, unless no mate is possible after all. */
typedef struct {
    unsigned must;
    unsigned may;
} Statuses;

Statuses statuses_due(const Case *test_case, const arb_backend *reference,
                      const Conventions *conventions);

/* NULL for the two that sum up others. */
const char *status_article(Status status);

#endif
