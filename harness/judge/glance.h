/* Whether a plugin's text is right at a glance, because it is just what we would write. Any other
 * text may still be right, and goes to the judge. */
#ifndef HARNESS_JUDGE_GLANCE_H
#define HARNESS_JUDGE_GLANCE_H

#include "harness/subjects/subject.h"

/* Each legal move once, in coordinates, with a space between two. A whole move is read at the end
 * of the list, so ARB_UCI_SIZE bytes there must be readable. */
bool lists_plainly(const Subject *subject, const arb_state *state, bool chess960, const char *text);

/* The first fields of `fen`, or all of them. */
bool is_leading_fields(const char *text, const char *fen);

#endif
