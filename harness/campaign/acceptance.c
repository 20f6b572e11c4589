#include "harness/campaign/acceptance.h"

#include "harness/campaign/triage.h"
#include "harness/campaign/witness.h"
#include "harness/findings/intermittent.h"
#include "harness/support/output.h"

#include <string.h>

/* A fault where the baseline has a right answer is new, whatever its id. */
static void record_regressions(Campaign *campaign, const Baseline *baseline, FindingList *found) {
    baseline_find_regressions(campaign->session, baseline, found);
    for (size_t i = 0; i < found->count; i++) {
        json_t *finding = finding_to_json(&found->items[i]);
        triage_confirmed(campaign, finding, "baseline");
        json_decref(finding);
    }
}

static void review_baseline(Campaign *campaign) {
    const Baseline *baseline = campaign->plan->baseline;
    FindingList regressions = {0};
    if (baseline)
        record_regressions(campaign, baseline, &regressions);
    json_t *ids = json_array();
    for (size_t i = 0; baseline && i < baseline->findings.count; i++) {
        const json_t *entry = json_array_get(baseline->entries, i);
        const Finding *stored = &baseline->findings.items[i];
        if (!baseline_entry_counts(entry))
            continue;
        json_t *now;
        const Replay outcome = witness_replay(campaign->session, &campaign->replayer, entry, &now);
        const char *id = text_of(now ? now : entry, "id");
        const Finding *regression = finding_list_find(&regressions, id);
        const bool goes_by_id =
            baseline_goes_by_id(stored) || json_is_false(json_object_get(entry, "replays"));
        if ((outcome != REPLAY_CLEAN || goes_by_id) && !baseline_id_has_widened(stored->id, id) &&
            !(regression && regression->was_right))
            json_array_append_new(ids, json_string(id));
        json_decref(now);
    }
    finding_list_free(&regressions);
    database_change(&campaign->store->database, "accept-findings",
                    json_pack("{ss so}", "subject", campaign->plan->subject, "ids", ids));
}

/* The questions that were answered rightly: by the last slice of `rules` for an `id` of "", and
 * else when that finding was accepted. The caller owns the array. */
static json_t *right_answers(Store *store, const char *subject, const char *id) {
    json_t *notes = store_notes(store, subject, "right"), *lines = json_array();
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (strcmp(text_of(json_array_get(notes, i), "id"), id) == 0)
            json_array_extend(lines, json_object_get(json_array_get(notes, i), "note"));
    json_decref(notes);
    return lines;
}

bool acceptance_set(Store *store, const char *subject, const char *id, const char *why) {
    store_begin(store);
    store_put_note(store, subject, id, "right",
                   why ? right_answers(store, subject, "") : json_array());
    store_put_note(store, subject, id, "acceptance",
                   why ? json_pack("{so}", "why", json_printable(why)) : json_object());
    return store_commit(store);
}

static void review_accepted(Campaign *campaign, const char *id) {
    const char *subject = campaign->plan->subject;
    json_t *lines = right_answers(campaign->store, subject, id);
    Baseline then = {0};
    FindingList regressions = {0};
    Text problem = {0};
    for (size_t i = 0; json_is_string(json_array_get(lines, i)); i++)
        question_list_read(&then.right, json_string_value(json_array_get(lines, i)), &problem);
    record_regressions(campaign, &then, &regressions);
    const Finding *same = finding_list_find(&regressions, id);
    if (same && same->was_right && acceptance_set(campaign->store, subject, id, NULL))
        complain(
            "%s is open again: it now shows where the answer was right when it was accepted (%s)",
            id, same->was_right);
    text_free(&problem);
    finding_list_free(&regressions);
    baseline_free(&then);
    json_decref(lines);
}

void acceptance_review(Campaign *campaign) {
    review_baseline(campaign);
    json_t *rows = store_findings(campaign->store, campaign->plan->subject, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_is_object(json_object_get(row, "acceptance")) &&
            strcmp(text_of(row, "state"), "fixed") != 0)
            review_accepted(campaign, text_of(row, "id"));
    }
    json_decref(rows);
}
