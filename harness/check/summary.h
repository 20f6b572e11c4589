/* From the workers' sums to the rest of the result: coverage, articles and the verdict. */
#ifndef HARNESS_CHECK_SUMMARY_H
#define HARNESS_CHECK_SUMMARY_H

#include "harness/check/job.h"

/* Adds one worker's sums to another's. */
void worker_absorb(Worker *total, const Worker *worker);

void summarise(const Worker *total, Result *result);

/* Needs the findings and the situations. */
void summarise_articles(const Worker *total, Result *result);

/* Also puts the gravest new findings first. */
void reach_verdict(const Ledger *ledger, Severity fail_on, Result *result);

#endif
