#include "harness/check/baseline.h"

#include "harness/findings/intermittent.h"

#include <string.h>

static void add_fixed(const Finding *stored, Result *result) {
    const Finding fixed = finding_copy(stored);
    finding_list_add(&result->fixed, &fixed);
}

static void replay_entry(const Finding *stored, const Session *session, Result *result) {
    Finding now;
    const Replay replay = session_replay(session, stored, &now);
    if (replay == REPLAY_CLEAN)
        add_fixed(stored, result);
    if (replay == REPLAY_UNANSWERED)
        string_list_printf(&result->notes, "the baseline's %s could not be asked again",
                           stored->id);
    if (replay != REPLAY_FAILS)
        return;
    const bool has_widened = baseline_id_has_widened(stored->id, now.id);
    Finding *same = finding_list_find(&result->findings, now.id);
    if (has_widened || (same && same->was_right))
        string_list_printf(
            &result->notes,
            "the baseline accepts %s, but that fault has grown, or a second one has its id",
            stored->id);
    now.known = now.blame == BLAME_SUBJECT && !has_widened;
    now.sightings = 1;
    if (same) {
        same->known |= now.known && !same->was_right;
        finding_free(&now);
    } else {
        finding_list_add(&result->findings, &now);
    }
}

void baseline_replay(Baseline *baseline, const Session *session, Result *result) {
    baseline_find_regressions(session, baseline, &result->findings);
    Ledger scratch = {0}; /* these questions are meant to fail */
    Session aside = *session;
    aside.ledger = &scratch;
    aside.answered_rightly = NULL;
    for (size_t i = 0; i < baseline->findings.count; i++) {
        const Finding *stored = &baseline->findings.items[i];
        if (stored->blame == BLAME_SUBJECT && !baseline_goes_by_id(stored))
            replay_entry(stored, &aside, result);
    }
}

void baseline_settle(Baseline *baseline, char *const *files, size_t file_count, Result *result) {
    for (size_t i = 0; i < baseline->findings.count; i++) {
        const Finding *stored = &baseline->findings.items[i];
        if (!baseline_goes_by_id(stored))
            continue;
        bool is_seen = false;
        for (size_t j = 0; j < result->findings.count; j++) {
            Finding *finding = &result->findings.items[j];
            /* What could not be repeated then may have a witness now. */
            if (strcmp(finding->id, stored->id) == 0 ||
                (finding_is_unrepeatable(stored) &&
                 finding == intermittent_finding_like(&result->findings, stored->kind)))
                is_seen = finding->known = true;
        }
        bool was_read = false;
        for (size_t j = 0; j < file_count && stored->blame == BLAME_FILE && stored->file; j++)
            was_read |= strcmp(files[j], stored->file) == 0;
        if (was_read && !is_seen && result->inconclusive_reasons.count == 0)
            add_fixed(stored, result);
    }
}
