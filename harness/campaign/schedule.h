/* The two ways to spend a run's time: on this machine, or as shards on Slurm. */
#ifndef HARNESS_CAMPAIGN_SCHEDULE_H
#define HARNESS_CAMPAIGN_SCHEDULE_H

#include "harness/campaign/campaign.h"

void schedule_work(Campaign *campaign);
void slurm_work(Campaign *campaign);

/* The highest index that this Slurm takes in a job array. */
unsigned slurm_most_shards(void);

#endif
