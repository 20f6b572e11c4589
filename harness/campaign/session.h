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

    Examiner *examiner;
    Replayer replayer; /* its program is NULL if the subject has none */
    StringList seen;   /* the ids that have been stored in this run */
    size_t news;       /* how many of them were new or back */

    Effort efforts[FUZZER_COUNT][TARGET_COUNT]; /* `rules` has just the first */
    Effort upkeep;                              /* of minimising */
    uint8_t cells[MAX_CELLS];
    uint64_t cells_by_rules;
    uint64_t edges[TARGET_COUNT], inputs[TARGET_COUNT];
} Session;

static inline bool session_has_failed(const Session *session) {
    return session->failed || session->store->database.failed;
}

/* Writes the run's figures so far. */
void session_save(Session *session, const char *state);

/* The caller frees it. */
char *session_corpus(const Session *session, Target target);

/* schedule.c: shares the time among the fuzzers and targets. */
void schedule_work(Session *session);

/* slurm.c: submits the shards, waits, and merges them. */
void slurm_work(Session *session);

#endif
