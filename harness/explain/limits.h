/* Measuring the limit that a witness suggests. */
#ifndef HARNESS_EXPLAIN_LIMITS_H
#define HARNESS_EXPLAIN_LIMITS_H

#include "harness/explain/cause.h"

/* Its kind is NO_LIMIT unless other cases, which are alike but for their size, confirm one. */
Limit measure_limit(const Session *session, const FailingCase *failing);

/* Moves come five bytes at a time; a buffer has a round size. */
size_t roundest_between(size_t least, size_t most);

/* With a comma before the thousands. */
void add_grouped(Text *text, size_t number);

#endif
