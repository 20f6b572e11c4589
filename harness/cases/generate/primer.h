/* The cases of primer.txt, which between them have every cell of rule coverage, the most telling
 * first. `make primer` chooses them from far more candidates than a run could build. */
#ifndef HARNESS_CASES_GENERATE_PRIMER_H
#define HARNESS_CASES_GENERATE_PRIMER_H

#include "harness/cases/generate/generator.h"

typedef struct {
    const char *rest;
} Primer;

Primer primer_start(void);

/* The next case that a subject of that reach can take; false at the end. */
bool primer_next(Primer *primer, const Reach *reach, Generated *generated);

#endif
