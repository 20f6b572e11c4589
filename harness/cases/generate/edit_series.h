/* Series of edits that end on a playable board, though they may pass through invalid ones. */
#ifndef HARNESS_CASES_GENERATE_EDIT_SERIES_H
#define HARNESS_CASES_GENERATE_EDIT_SERIES_H

#include "harness/cases/edits.h"
#include "harness/support/random.h"

/* False if it finds none. With `puts`, at least one edit puts a piece; without it, none does. */
bool choose_edits(const arb_position *position, bool puts, bool removes, Random *random,
                  EditSeries *series);

#endif
