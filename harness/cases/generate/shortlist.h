/* Random cases that wait to be chosen for their novelty. One that loses stays on the list, since
 * its rare situation may be the best that there is a little later. */
#ifndef HARNESS_CASES_GENERATE_SHORTLIST_H
#define HARNESS_CASES_GENERATE_SHORTLIST_H

#include "harness/cases/generate/novelty.h"

typedef struct Shortlist Shortlist;

/* It borrows `novelty`, and notes there each case that it gives. */
Shortlist *shortlist_new(uint64_t seed, const Reach *reach, Novelty *novelty, size_t room);
void shortlist_free(Shortlist *shortlist);

/* Builds so many cases, at least one, on the themes that have most to gain, and gives the best of
 * the list. With `only_unseen` it aims at cells that no case has had, and is false if none is left.
 */
bool shortlist_take(Shortlist *shortlist, unsigned builds, bool only_unseen, Generated *generated);

#endif
