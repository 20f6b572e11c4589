/* Where in the user's source a wrong answer may come from: the lines that the witness and its
 * failing neighbours run, and its passing neighbours do not. */
#ifndef HARNESS_CAMPAIGN_SUSPECTS_H
#define HARNESS_CAMPAIGN_SUSPECTS_H

#include "harness/findings/finding.h"

/* `compiled` is a folder from `campaign build`. Returns the array that reports have as "suspects",
 * which the caller owns; NULL if the finding is no wrong answer, or no line stands out. */
json_t *suspects_find(const char *compiled, const Finding *finding);

#endif
