/* Which lines and branches go with failing: runs of one program, as LCOV, ranked by Ochiai's
 * coefficient. */
#ifndef HARNESS_CAMPAIGN_SPECTRUM_H
#define HARNESS_CAMPAIGN_SPECTRUM_H

#include "harness/support/string_list.h"

#include <jansson.h>
#include <stdbool.h>

typedef struct Spectrum Spectrum;

/* From the run of the witness, since only what that does can be a suspect. */
Spectrum *spectrum_new(const char *lcov);
void spectrum_free(Spectrum *spectrum);

void spectrum_add(Spectrum *spectrum, const char *lcov, bool fails);

/* Halves the score of each line that ran at all, and as often in this run as in the witness's.
 * `times` of 2 means twice as often. */
void spectrum_discount(Spectrum *spectrum, const char *lcov, unsigned times);

/* The best line of each function, best first, as objects with "file", "line", "function", "text"
 * and "score". What every passing run did too is left out. The caller owns the array. */
json_t *spectrum_rank(Spectrum *spectrum, size_t most);

#endif
