/* The document of `campaign report --json` for a terminal. */
#ifndef REPORTS_CAMPAIGN_TEXT_H
#define REPORTS_CAMPAIGN_TEXT_H

#include "harness/support/text.h"

#include <jansson.h>

/* Its last line is the verdict. `brief` leaves out the nights and the boards. */
void report_campaign_text(const json_t *campaign, bool brief, bool color, Text *out);

/* One of its findings in full, with its history and without colour. */
void report_campaign_finding(const json_t *finding, Text *out);

#endif
