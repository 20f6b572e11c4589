/* A campaign: one subject fuzzed into one store, on this machine or through Slurm. */
#ifndef HARNESS_CAMPAIGN_CAMPAIGN_H
#define HARNESS_CAMPAIGN_CAMPAIGN_H

#include "harness/campaign/failure.h"
#include "harness/campaign/summary.h"
#include "harness/findings/baseline.h"
#include "harness/support/random.h"

/* `rules` is `arbiter check`: it is guided by rule coverage alone, and takes any subject. */
typedef enum { FUZZER_LIBFUZZER, FUZZER_AFL, FUZZER_RULES, FUZZER_COUNT } Fuzzer;

extern const char *const fuzzer_names[FUZZER_COUNT];

/* Adds a finding, given as JSON, to a text for people. */
typedef void Describe(const json_t *finding, Text *out);

/* The strings are the caller's. */
typedef struct {
    SubjectSpec spec;
    const char *subject;  /* its name in the store */
    const char *revision; /* of the subject */
    const char *program;  /* this one */
    const char *kit;      /* the folder with the mutator, dictionaries and saved inputs */
    const char *compiled; /* the folder with the subject's fuzz programs; NULL if it has none */
    json_t *build;        /* the record of `campaign build` in that folder, or NULL */
    unsigned fuzzers;     /* bits by Fuzzer */
    unsigned targets;     /* bits by Target */
    bool targets_chosen;  /* by the user; else only the readers that the subject vouches for run */
    double seconds;       /* 0 is no limit */
    unsigned jobs;
    uint64_t seed;
    unsigned shard, shards;  /* 0 of 0 unless it is a shard */
    const char *sweep;       /* the material to go through in place of fuzzing, or NULL */
    const char *corpus_from; /* a store whose corpus it starts from, or NULL */
    bool no_mutator;
    bool stop_at_first;
    Severity fail_on;
    const Baseline *baseline; /* or NULL */
    /* Only to run on Slurm: */
    unsigned slurm_shards;
    const char *shard_options; /* as shell words: all that each shard is to be given */
    const char *sbatch_options;
} CampaignPlan;

typedef struct {
    uint64_t executions;
    double seconds, cpu_seconds;
} Effort;

typedef struct {
    Store *store;
    const CampaignPlan *plan;
    StringList *inconclusive_reasons;
    bool failed; /* something could not be written, and that was reported */
    double started;
    Random random;
    json_t *run;  /* its row */
    char *corpus; /* the folder of the subject's corpora */
    char *works;  /* the folder of the subject's runs */
    char *work;   /* this run's, in that one */

    unsigned targets;  /* those of the plan that suit the subject */
    Session *session;  /* NULL if the subject does not start */
    Replayer replayer; /* its program is NULL if the subject has none */
    StringList seen;   /* the ids that have been stored in this run */
    size_t news;       /* how many of them were new or back */

    Effort efforts[FUZZER_COUNT][TARGET_COUNT]; /* `rules` has just the first */
    Effort upkeep;                              /* of minimising */
    uint8_t cells[MAX_CELLS];
    uint64_t cells_by_rules;
    Ledger ledger; /* of the slices that have ended */
    uint64_t edges[TARGET_COUNT], inputs[TARGET_COUNT];
} Campaign;

static inline bool campaign_has_failed(const Campaign *campaign) {
    return campaign->failed || campaign->store->database.failed;
}

/* Writes the run's figures so far. */
void campaign_save(Campaign *campaign, const char *state);

/* The caller frees it. */
char *campaign_corpus(const Campaign *campaign, Target target);

/* The folder that `make fuzz-kit` fills, beside `program` or installed with it. The caller frees
 * it; it may not exist. */
char *campaign_kit(const char *program);

/* Merges the store at `path`, and adds what its last run left in inconclusive_reason. False after a
 * complaint. */
bool campaign_merge(Store *store, const char *path, StringList *inconclusive_reasons);

/* Runs `command` if a finding is new or back, or if it has failed before. Its standard input has
 * the findings as text, and the file $ARBITER_FINDINGS has them as JSON. */
void campaign_tell(Store *store, const char *command, const Tolerance *tolerance,
                   Describe *describe, StringList *inconclusive_reasons);

#endif
