/* Tries one perft command on a few small positions, and keeps what the engine says to each. */
#ifndef HARNESS_SUBJECTS_SAMPLES_H
#define HARNESS_SUBJECTS_SAMPLES_H

#include "harness/subjects/counter.h"

typedef enum { START_2, START_3, START_1, FROM_FEN, AFTER_MOVES, NO_MOVES, SAMPLE_COUNT } SampleId;

typedef enum { HEARD_NOTHING, HEARD_COUNTS, HEARD_SEARCH, HEARD_FAILURE } Heard;

typedef struct {
    Counter *counter;
    Answer *answer;  /* owned; has the cause after HEARD_FAILURE */
    Answer *trouble; /* gets the first failure */
    Case cases[SAMPLE_COUNT];
    Sample samples[SAMPLE_COUNT];
    bool late; /* something came after the fence */
} Sampler;

/* Ends with sampler_free. */
Sampler sampler_new(Counter *counter, Answer *trouble);
void sampler_free(Sampler *sampler);

/* Fills the samples with the answers to the counter's command. Changes the counter's streams if the
 * counts go to standard error or are not flushed. */
Heard sampler_run(Sampler *sampler, bool patient);

#endif
