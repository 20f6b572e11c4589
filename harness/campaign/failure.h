/* Inputs that end a target: a sanitizer's report, a round trip that fails, a hang. They are tried
 * in the `replay` program, which has the fuzzers' sanitizers and no fuzzer. */
#ifndef HARNESS_CAMPAIGN_FAILURE_H
#define HARNESS_CAMPAIGN_FAILURE_H

#include "harness/campaign/targets.h"
#include "harness/findings/diagnose.h"
#include "harness/findings/replay.h"

typedef struct {
    const char *program; /* the `replay` program */
    const char *scratch; /* a folder */
} Replayer;

typedef struct {
    Replay outcome;
    char cause[48];    /* "heap-buffer-overflow", "fen-round-trip", "hang" */
    char function[64]; /* where it happened, or "" */
    char line[256];    /* the report's summary */
} Failure;

Failure failure_replay(const Replayer *replayer, Target target, const Text *input);

/* Reads a sanitizer's or a target's report. False if `log` has none. */
bool failure_read(const char *log, Failure *failure);

/* Drops from `input` all that the failure does not need, and updates `failure` to match. */
void failure_shrink(const Replayer *replayer, Target target, Text *input, Failure *failure);

/* The caller frees it. */
char *failure_id(const Failure *failure, Target target);

/* As finding_to_json, with the "target" and the "input". The caller owns it. */
json_t *failure_to_json(const Replayer *replayer, Target target, const Text *input,
                        const Failure *failure);

#endif
