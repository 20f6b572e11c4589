/* The cases that are chosen for what they add to those before them: first the primer, and then
 * cases of the seed's own. One thread at a time. */
#ifndef HARNESS_CASES_GENERATE_GUIDE_H
#define HARNESS_CASES_GENERATE_GUIDE_H

#include "harness/cases/generate/generator.h"

typedef struct Guide Guide;

Guide *guide_new(uint64_t seed, const Reach *reach);
void guide_free(Guide *guide);

/* False once they are over. */
bool guide_next(Guide *guide, Generated *generated);

#endif
