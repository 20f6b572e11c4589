/* The cases of a run that makes its own: the built-in corpus, generated cases and the geometry, in
 * an order that depends on the seed alone. One thread at a time. */
#ifndef HARNESS_CHECK_MIX_H
#define HARNESS_CHECK_MIX_H

#include "harness/check/job.h"

typedef struct Mix Mix;

/* The caller closes it; NULL may be closed too. */
Mix *mix_open(uint64_t seed, const Reach *reach, const Session *session);
void mix_close(Mix *mix);

/* Fills in the job with that index. Indexes come in order, from 0. */
void mix_next(Mix *mix, uint64_t index, Job *job);

const Generator *mix_generator(const Mix *mix);

/* Whether a run with that reach is given that table of the geometry. */
bool geometry_applies(const Reach *reach, const Subject *subject, GeometryTable table);

#endif
