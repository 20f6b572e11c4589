/* A store as one JSON document: what `campaign report --json` writes. */
#ifndef HARNESS_CAMPAIGN_SUMMARY_H
#define HARNESS_CAMPAIGN_SUMMARY_H

#include "harness/campaign/store.h"
#include "harness/findings/baseline.h"
#include "harness/findings/verdict.h"

/* What does not fail a campaign. */
typedef struct {
    const Baseline *baseline; /* an array of findings, accepted by id; NULL: as the last run did */
    Severity fail_on;
} Tolerance;

/* The verdict rests on `inconclusive_reasons` or, if that is NULL, on the last run. The caller owns
 * the result, which is NULL after a complaint. */
json_t *store_summary(Store *store, const StringList *inconclusive_reasons,
                      const Tolerance *tolerance);

/* Of a finding as JSON; one that was stored without any is a fault. */
Severity severity_of(const json_t *finding);

/* A row of findings_now as the summary has it. The caller owns the result. */
json_t *summary_finding(const json_t *row);

/* Adds why the last run, or any shard of it, proves less than it should. */
void summary_add_inconclusive_reasons(Store *store, StringList *inconclusive_reasons);

void summary_add_missing_shards(Store *store, StringList *inconclusive_reasons);

/* Whether a row of findings_now fails the campaign. Updates its "accepted", and its finding's
 * "tolerated". */
bool summary_is_open(json_t *row, const Tolerance *tolerance);

/* A report of a campaign lists fixed findings too, and those accept nothing. */
bool baseline_entry_counts(const json_t *entry);

/* Adds it in printable form, unless it is there. */
__attribute__((format(printf, 2, 3))) void add_inconclusive_reason(StringList *inconclusive_reasons,
                                                                   const char *format, ...);

/* The caller owns the array. */
json_t *inconclusive_reasons_to_json(const StringList *inconclusive_reasons);

#endif
