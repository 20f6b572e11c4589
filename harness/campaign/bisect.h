/* Finds the commit that brought a finding, with `git bisect` in a scratch clone. */
#ifndef HARNESS_CAMPAIGN_BISECT_H
#define HARNESS_CAMPAIGN_BISECT_H

#include "harness/campaign/clone.h"
#include "harness/subjects/subject.h"

typedef struct {
    Clone clone;            /* not yet open */
    SubjectSpec spec;       /* as it runs in the user's tree; unused if the clone has a record */
    const json_t *finding;  /* as in a campaign's report */
    const char *good, *bad; /* revisions that the user gave, or NULL */
} Bisection;

/* {"commits": [{"commit", "title"}], "tested", "skipped"}. There is one commit unless some could
 * not be tested; then the fault came with one of those listed. NULL after a complaint. The caller
 * owns it. Prints its progress on standard error. */
json_t *bisect_run(Bisection *bisection);

#endif
