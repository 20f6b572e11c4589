/* What a campaign and the programs in fuzz/ agree on: the targets, and how they talk. */
#ifndef HARNESS_CAMPAIGN_TARGETS_H
#define HARNESS_CAMPAIGN_TARGETS_H

#include "harness/judge/ledger.h"
#include "harness/rules/coverage.h"

typedef enum {
    TARGET_POSITIONS,
    TARGET_MOVES,
    TARGET_FEN,
    TARGET_SAN,
    TARGET_PGN,
    TARGET_REPLIES,
    TARGET_COUNT
} Target;

typedef struct {
    const char *name;
    size_t most_plies; /* 0 for a reader, whose input is text and not a case */
    size_t most_bytes;
    unsigned weight; /* its share of a campaign's time */
} TargetInfo;

extern const TargetInfo targets[TARGET_COUNT];

/* TARGET_COUNT for any other name. */
Target target_named(const char *name);

static inline bool target_takes_cases(Target target) {
    return targets[target].most_plies > 0;
}

/* The environment of a fuzzer. With a work folder, a target keeps a FuzzCounters in its "tally",
 * saves a disagreement in its "failures", and goes on; without one, it aborts at the first. */
#define TARGET_VARIABLE "ARBITER_FUZZ_TARGET"
#define WORK_VARIABLE "ARBITER_FUZZ_WORK"
#define NO_MUTATOR_VARIABLE "ARBITER_FUZZ_NO_MUTATOR"

/* The cause that a target gives when the judge and the subject disagree. */
#define DISAGREEMENT "disagreement"

/* An input that takes more processor time is a hang, however busy the machine. */
enum { HANG_SECONDS = 3 };

/* A mapped file, so it is up to date whenever and however the fuzzer ends. */
typedef struct {
    uint64_t executions;
    double cpu_seconds;
    uint8_t cells[MAX_CELLS]; /* nonzero once seen */
    size_t ledger_size;       /* a target that another version built may have another, or none */
    Ledger ledger;
} FuzzCounters;

#endif
