/* The document of `campaign report --json` for a terminal. */
#ifndef REPORTS_CAMPAIGN_TEXT_H
#define REPORTS_CAMPAIGN_TEXT_H

#include "harness/support/text.h"

#include <jansson.h>

/* Its last line is the verdict. `brief` leaves out the nights and the boards. */
void report_campaign_text(const json_t *campaign, bool brief, bool color, Text *out);

/* One of its findings in full, with its history and without colour. */
void report_campaign_finding(const json_t *finding, Text *out);

/* The reports list findings in these groups. "Tonight" is the subject's last run. */
typedef enum {
    GROUP_NEW,
    GROUP_STILL_OPEN,
    GROUP_TOLERATED,
    GROUP_ACCEPTED,
    GROUP_FIXED,
    GROUP_COUNT
} CampaignGroup;

/* Those of its findings and its advice. The caller owns the array. */
json_t *campaign_group(const json_t *campaign, CampaignGroup group);
const char *campaign_group_title(CampaignGroup group);

/* What `campaign bisect` found, with `indent` before each line. NULL adds nothing. */
void report_bisection(const json_t *bisection, const char *indent, Text *out);

#endif
