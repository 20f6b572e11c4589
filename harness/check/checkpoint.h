/* The file of `--resume`: how far a sweep has come with nothing wrong and nothing left out. */
#ifndef HARNESS_CHECK_CHECKPOINT_H
#define HARNESS_CHECK_CHECKPOINT_H

#include "harness/check/check.h"

/* Sets the sweep to where the file left it; a file that is absent or empty leaves it at the start.
 * False, with the cause, for a file of another kind, sweep or subject. */
bool checkpoint_load(const CheckOptions *options, Text *problem);

/* Complains if it fails. */
bool checkpoint_save(const CheckOptions *options, uint64_t step, uint64_t positions);

#endif
