/* Inputs that end a target: a sanitizer's report, a round trip that fails, a hang. They are tried
 * in the `replay` program, which has the fuzzers' sanitizers and no fuzzer. */
#ifndef HARNESS_CAMPAIGN_FAILURE_H
#define HARNESS_CAMPAIGN_FAILURE_H

#include "harness/campaign/targets.h"
#include "harness/findings/diagnose.h"
#include "harness/findings/replay.h"
#include "harness/support/crash_report.h"

typedef struct {
    const char *program; /* the `replay` program */
    const char *scratch; /* a folder */
} Replayer;

typedef struct {
    Replay outcome;
    CrashReport
        crash; /* its cause may also be a target's own, such as "fen-round-trip", or "hang" */
} Failure;

Failure failure_replay(const Replayer *replayer, Target target, const Text *input);

/* Which of these files leaks memory when it is replayed, found by halves; NULL if none does. */
const char *failure_find_leak(const Replayer *replayer, Target target, const StringList *paths);

/* Drops from `input` all that the failure does not need, and updates `failure` to match. */
void failure_shrink(const Replayer *replayer, Target target, Text *input, Failure *failure);

/* The caller frees it. */
char *failure_id(const Failure *failure, Target target);

/* As finding_to_json, with the "target" and the "input". The caller owns it. */
json_t *failure_to_json(const Replayer *replayer, Target target, const Text *input,
                        const Failure *failure);

/* Adds the witness of a finding, as an input for the `moves` target. False if it cannot be read. */
bool failure_input_of(const json_t *finding, Text *input);

#endif
