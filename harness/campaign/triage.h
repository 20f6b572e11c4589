/* From what the fuzzers leave behind to findings in the store. */
#ifndef HARNESS_CAMPAIGN_TRIAGE_H
#define HARNESS_CAMPAIGN_TRIAGE_H

#include "harness/campaign/campaign.h"

/* Replays the subject's stored findings, to see which are fixed, back, or now classified anew. */
void triage_stored(Campaign *campaign);

/* Stores a finding that `check` has just confirmed. */
void triage_confirmed(Campaign *campaign, json_t *finding, const char *found_by);

/* Replays and stores a disagreement that a target has saved as a finding. */
void triage_saved(Campaign *campaign, json_t *finding, const char *found_by);

/* Replays, shrinks and stores an input that ended a fuzzer. One that `timed_out` and then replays
 * clean met a busy machine, and is dropped. */
void triage_input(Campaign *campaign, Target target, const Text *input, bool timed_out,
                  const char *found_by);

/* Stores the crash, if there is one, that ends the target even on an empty input. */
void triage_start(Campaign *campaign, Target target, const char *found_by);

#endif
