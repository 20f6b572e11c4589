/* Whether a subject is clearly slower than its base. The two take turns on the same small counts,
 * so that a busy machine slows both, and rounds are added until chance is ruled out. */
#ifndef HARNESS_CHECK_SLOWDOWN_H
#define HARNESS_CHECK_SLOWDOWN_H

#include "harness/check/result.h"

typedef enum { SPEED_HOLDS, SPEED_IS_SLOWER, SPEED_IS_UNDECIDED } SpeedVerdict;

/* Of the subject's time divided by the base's. */
typedef struct {
    double least, median, most; /* the true median is outside these one time in a thousand */
    SpeedVerdict verdict;
} SpeedRatio;

/* Sorts `ratios`, one a round. `allowed` is the greatest ratio that passes. */
SpeedRatio speed_ratio(double ratios[], size_t count, double allowed);

/* Adds a finding if the subject takes over `percent` more time, and else a note with the figure. */
void slowdown_check(const SubjectSpec *subject, const SubjectSpec *base, unsigned percent,
                    Result *result);

#endif
