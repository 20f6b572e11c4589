/* Starts a subject's process with its standard streams connected to us. */
#ifndef HARNESS_SUBJECTS_STREAMS_H
#define HARNESS_SUBJECTS_STREAMS_H

#include "harness/support/process.h"

/* {0} is three pipes. */
typedef struct {
    bool terminal;      /* its output is a pseudo-terminal, so that it flushes at each newline */
    bool merges_errors; /* its standard error goes to its output */
} Streams;

static inline bool streams_equal(Streams one, Streams other) {
    return one.terminal == other.terminal && one.merges_errors == other.merges_errors;
}

/* False, with errno, as process_start. Our ends never block, and the caller closes them. */
bool streams_start(Streams streams, Process *process, const char *const argv[], int our_ends[3]);

#endif
