/* One fuzzer on one target for one slice of time, in a folder NUMBER.FUZZER.TARGET of its own.
 * The folder goes only when all that it holds is in the store, so a later run can take it up. */
#ifndef HARNESS_CAMPAIGN_WORKER_H
#define HARNESS_CAMPAIGN_WORKER_H

#include "harness/campaign/campaign.h"
#include "harness/support/task.h"

typedef struct {
    Fuzzer fuzzer;
    Target target;  /* the first one for `rules` */
    bool minimises; /* libFuzzer only: it picks the inputs that the corpus needs */
    double seconds; /* 0 is no limit */
    char *folder;   /* NULL while the worker is idle */
    Task task;
    double started;
    Effort credited; /* what has been added to the campaign so far */
} FuzzWorker;

/* Says what to do about a fuzzer that cannot run; the caller frees that. NULL if it can. */
char *worker_obstacle(const CampaignPlan *plan, Fuzzer fuzzer);

/* `worker` has its first four members set. */
void worker_start(Campaign *campaign, FuzzWorker *worker, unsigned number);

/* Adds what it has done since the last call to the campaign. */
void worker_credit(Campaign *campaign, FuzzWorker *worker);

/* Whether it has saved a failure. */
bool worker_has_found(const FuzzWorker *worker);

/* After it has ended: takes in its results and leaves it idle. False, with a reason to be
 * inconclusive, if it died. */
bool worker_finish(Campaign *campaign, FuzzWorker *worker);

/* Takes in what a killed run's worker left. False if that has to wait for another run. */
bool worker_recover(Campaign *campaign, const char *folder);

#endif
