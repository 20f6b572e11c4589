/* One run of a campaign, as its parts share it. */
#ifndef HARNESS_CAMPAIGN_SESSION_H
#define HARNESS_CAMPAIGN_SESSION_H

#include "harness/campaign/campaign.h"
#include "harness/campaign/failure.h"
#include "harness/support/random.h"

typedef struct {
    uint64_t executions;
    double seconds, cpu_seconds;
} Effort;

typedef struct {
    Store *store;
    const Plan *plan;
    StringList *doubts;
    bool failed; /* something could not be written, and that was reported */
    double started;
    Random random;
    json_t *run;  /* its row */
    char *corpus; /* the folder of the subject's corpora */
    char *works;  /* the folder of the subject's runs */
    char *work;   /* this run's, in that one */

    Session *session;
    Replayer replayer; /* its program is NULL if the subject has none */
    StringList seen;   /* the ids that have been stored in this run */
    size_t news;       /* how many of them were new or back */

    Effort efforts[FUZZER_COUNT][TARGET_COUNT]; /* `rules` has just the first */
    Effort upkeep;                              /* of minimising */
    uint8_t cells[MAX_CELLS];
    uint64_t cells_by_rules;
    uint64_t edges[TARGET_COUNT], inputs[TARGET_COUNT];
} Campaign;

static inline bool campaign_has_failed(const Campaign *campaign) {
    return campaign->failed || campaign->store->database.failed;
}

/* Writes the run's figures so far. */
void campaign_save(Campaign *campaign, const char *state);

/* The caller frees it. */
char *campaign_corpus(const Campaign *campaign, Target target);

/* schedule.c: shares the time among the fuzzers and targets. */
void schedule_work(Campaign *campaign);

/* slurm.c: submits the shards, waits, and merges them. */
void slurm_work(Campaign *campaign);

#endif
