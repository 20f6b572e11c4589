/* A sweep as jobs, and how far it has come. One thread at a time takes jobs, and one at a time
 * hands them back. The value owns nothing. */
#ifndef HARNESS_CHECK_SWEEP_FEED_H
#define HARNESS_CHECK_SWEEP_FEED_H

#include "harness/check/job.h"

typedef struct {
    const CheckOptions *options;
    bool in_stretches;

    /* Of the jobs handed back. */
    uint64_t earlier_positions; /* of earlier runs */
    uint64_t positions;
    bool has_hole, has_failed;
    uint64_t safe_step, safe_positions; /* where another run may go on */
    double saved_at;
    bool is_unsaved; /* the file could not be written */
} SweepFeed;

SweepFeed sweep_feed_start(const CheckOptions *options, const Subject *subject);

/* False at the end. */
bool sweep_feed_next(SweepFeed *feed, Job *job);

/* Jobs come back in their order, before triage. */
void sweep_feed_take_back(SweepFeed *feed, const Job *job);

/* `is_used_up` if there was no job left to give. */
void sweep_feed_report(SweepFeed *feed, bool is_used_up, Result *result);

#endif
