/* One run of a campaign, from opening the subject to saving the last figures. */
#ifndef HARNESS_CAMPAIGN_RUN_H
#define HARNESS_CAMPAIGN_RUN_H

#include "harness/campaign/campaign.h"

/* Adds why the run proves less than it should to `inconclusive_reasons`. False after a complaint,
 * if there is no such subject or the store cannot be written. */
bool campaign_run(Store *store, const CampaignPlan *plan, StringList *inconclusive_reasons);

#endif
