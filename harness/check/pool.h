/* The threads of a run. Jobs are worked on in any order, and go to triage in the feed's. */
#ifndef HARNESS_CHECK_POOL_H
#define HARNESS_CHECK_POOL_H

#include "harness/check/feed.h"
#include "harness/check/time_limit.h"
#include "harness/check/triage.h"

/* Returns when the feed, the time or the subject has ended. The first worker runs on this thread.
 */
void pool_run(Feed *feed, Triage *triage, TimeLimit *limit, Worker *workers, unsigned worker_count);

#endif
