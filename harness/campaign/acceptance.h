/* What a run accepts: the findings of a baseline, and those of `campaign accept`. Both accept a
 * fault and not a name, so what was answered rightly at the time must still be right. */
#ifndef HARNESS_CAMPAIGN_ACCEPTANCE_H
#define HARNESS_CAMPAIGN_ACCEPTANCE_H

#include "harness/campaign/campaign.h"

/* Replays the baseline and accepts what its witnesses show. Opens again an accepted finding whose
 * fault has grown. */
void acceptance_review(Campaign *campaign);

/* Accepts a finding for that reason or, if `why` is NULL, takes that back. */
bool acceptance_set(Store *store, const char *subject, const char *id, const char *why);

#endif
