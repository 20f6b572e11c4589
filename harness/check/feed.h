/* The cases of a run, in an order that depends on the seed alone. One thread at a time. */
#ifndef HARNESS_CHECK_FEED_H
#define HARNESS_CHECK_FEED_H

#include "harness/check/job.h"

typedef struct Feed Feed;

Feed *feed_open(const CheckOptions *options, const Session *session);
void feed_close(Feed *feed);

/* False at the end. */
bool feed_next(Feed *feed, Job *job);

/* How many jobs a worker may finish before the oldest has come back. */
size_t feed_jobs_ahead(const Feed *feed);

/* Finished jobs come back in their order, before triage. Another thread may be in feed_next. */
void feed_take_back(Feed *feed, const Job *job);

/* NULL unless the run generates its cases. */
const Generator *feed_generator(const Feed *feed);

/* Adds the notes on what was read, and a reason to be inconclusive if a file or a sweep was not
 * finished. */
void feed_report(Feed *feed, Result *result);

/* Whether a generated run can put that situation to the subject. */
bool situation_applies(const CheckOptions *options, const Session *session,
                       const Situation *situation);

Reach reach_of(const CheckOptions *options, const Session *session);

#endif
