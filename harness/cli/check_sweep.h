/* The options of `arbiter check` that are about a sweep. Both functions complain when they fail. */
#ifndef HARNESS_CLI_CHECK_SWEEP_H
#define HARNESS_CLI_CHECK_SWEEP_H

#include "harness/check/check.h"

/* NULL for an option that was not given. */
typedef struct {
    const char *material, *shard;
    Resume resume;
} SweepOptions;

/* Gives `check` its sweep, if there is one, which the caller frees. */
bool check_sweep_read(SweepOptions *options, CheckOptions *check);

/* Comes after any build, since a sweep's progress holds for one build of the subject only. */
bool check_sweep_resume(const CheckOptions *check);

#endif
