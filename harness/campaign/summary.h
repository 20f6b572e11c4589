/* A store as one JSON document: what `campaign report --json` writes. */
#ifndef HARNESS_CAMPAIGN_SUMMARY_H
#define HARNESS_CAMPAIGN_SUMMARY_H

#include "harness/campaign/store.h"

/* The verdict rests on `doubts` or, if that is NULL, on the last run. With `baseline`, an array of
 * findings, those ids are the accepted ones; else the ones that the last run accepted. The caller
 * owns the result, which is NULL after a complaint. */
json_t *store_summary(Store *store, const StringList *doubts, const json_t *baseline);

/* A row of findings_now as the summary has it. The caller owns the result. */
json_t *summary_finding(const json_t *row);

/* Adds why the last run, or any shard of it, proves less than it should. */
void summary_add_doubts(Store *store, StringList *doubts);

void summary_add_missing_shards(Store *store, StringList *doubts);

/* Whether a row of findings_now is neither fixed nor accepted. Updates its "accepted". */
bool summary_is_open(json_t *row, const json_t *baseline);

/* A report of a campaign lists fixed findings too, and those accept nothing. */
bool baseline_entry_counts(const json_t *entry);

/* Adds it in printable form, unless it is there. */
__attribute__((format(printf, 2, 3))) void doubt_add(StringList *doubts, const char *format, ...);

/* The caller owns the array. */
json_t *doubts_to_json(const StringList *doubts);

#endif
