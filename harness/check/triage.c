#include "harness/check/triage.h"

#include "harness/check/base.h"
#include "harness/findings/describe.h"
#include "harness/findings/diagnose.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILE_FINDINGS = 1000,
    MOST_REASONS = 20,
    MOST_REMEMBERED = 30000,
    HEAD_START = 1000,
    COST_OF_A_RESTART = 30
};

static Group *group_named(Triage *triage, const char *key) {
    for (size_t i = 0; i < triage->group_count; i++)
        if (strcmp(triage->groups[i].key, key) == 0)
            return &triage->groups[i];
    triage->groups = grow(triage->groups, &triage->group_capacity, triage->group_count + 1,
                          sizeof *triage->groups);
    Group *group = &triage->groups[triage->group_count++];
    *group = (Group){.finding = SIZE_MAX};
    snprintf(group->key, sizeof group->key, "%s", key);
    return group;
}

/* Two faults with one symptom usually differ in the colour, or in what was played before. */
static unsigned circumstances_of(const Session *session, const Question *question) {
    const Case *test_case = &question->test_case;
    PlayKind rarest = NO_PLAY;
    for (size_t ply = test_case->length > 3 ? test_case->length - 3 : 0; ply < test_case->length;
         ply++) {
        const arb_position before = reference_position(session, test_case, ply);
        rarest = rarer_play(rarest, play_kind(&before, test_case->moves[ply]));
    }
    const arb_position end = reference_position(session, test_case, test_case->length);
    return (unsigned)rarest << 4 | (unsigned)(test_case->length > 200) << 3 |
           (unsigned)(end.halfmove_clock > 90) << 2 | (unsigned)end.chess960 << 1 | end.turn;
}

/* Once is a gap in the run, and twice is a finding. */
static Finding *note_unrepeated(Triage *triage, const Session *session, const Job *job,
                                const FailingCase *failing) {
    const Mismatch *mismatch = &failing->mismatch;
    const GapKind kind = mismatch->kind == MISMATCH_HUNG       ? GAP_TIMED_OUT
                         : mismatch_is_failure(mismatch->kind) ? GAP_FAILED
                                                               : GAP_WRONG;
    Ledger *ledger = &triage->unexplained;
    /* One slip can spoil several parts of an answer, and the rest of its case. */
    if (interrupted() ||
        (ledger->gaps[kind].count > 0 && ledger->gaps[kind].first_case == job->index))
        return NULL;
    /* Out of time, or in a hurry, the subject had less than its due to answer in. */
    if (ledger->gaps[kind].count == 0 ||
        (kind == GAP_TIMED_OUT && (must_give_up(session) || triage->has_hung))) {
        ledger->origin =
            (Origin){job->index, job->kind == JOB_FILE ? job->file : NULL, job->line_number};
        ledger_add_gap(ledger, kind, &failing->question, mismatch->focus);
        return NULL;
    }
    ledger->gaps[kind].count = 0;
    Finding finding = unconfirmed_finding(session, failing);
    Finding *same = finding_list_find(&triage->result->findings, finding.id);
    if (same)
        finding_free(&finding);
    return same ? same : finding_list_add(&triage->result->findings, &finding);
}

static void look_into(Triage *triage, Session *session, const Job *job, const FailingCase *failing,
                      size_t *place) {
    FindingList *findings = &triage->result->findings;
    const size_t known = findings->count;
    /* Shrinking compares nothing new, and cannot stand in for an unanswered question. */
    Ledger scratch = {0};
    Session aside = *session;
    aside.ledger = &scratch;
    aside.give_up_at =
        triage->deadline > 0 ? fmax(seconds_now(), triage->usual_deadline) + GRACE_SECONDS : 0;
    if (triage->deadline > 0)
        aside.give_up_at = fmin(aside.give_up_at, triage->deadline + GRACE_SECONDS);
    Finding *finding = diagnose(&aside, failing, findings);
    const uint64_t questions = scratch.questions;
    triage->diagnosing +=
        questions * (mismatch_is_failure(failing->mismatch.kind) ? 10 : 1) + COST_OF_A_RESTART;
    session->ledger->questions += questions;
    if (!finding)
        finding = note_unrepeated(triage, &aside, job, failing);
    if (!finding)
        return;
    if (findings->count > known)
        finding->first_question = triage->searching;
    /* The witness may come from a longer game that was played before this job. */
    if (findings->count > known && finding->plies_before <= failing->question.test_case.length) {
        finding->file = copy_string(job->file);
        finding->line_number = job->line_number;
        finding->game_number = job->game_number;
    }
    triage->has_hung |= finding->kind == KIND_HANG;
    *place = (size_t)(finding - findings->items);
}

/* The first of its kind always; others, ever more rarely, while that does not starve the search.
 * Many different faults look like one bare total, or one castling or en passant, so those get
 * whatever time is left. */
static size_t place_failing_case(Triage *triage, Session *session, const Job *job,
                                 const FailingCase *failing) {
    const Cause cause = apparent_cause(session, &failing->question, &failing->mismatch);
    char key[sizeof triage->groups->key];
    const bool is_special = feature_has(cause.feature, TRAIT_SPECIAL);
    snprintf(key, sizeof key, "%s/%u/%d", cause.id, circumstances_of(session, &failing->question),
             is_special ? arb_file_of(cause.attempt.to) : 0);
    const size_t fine_index = (size_t)(group_named(triage, key) - triage->groups);
    Group *coarse = group_named(triage, cause.id);
    Group *fine = &triage->groups[fine_index];
    const bool has_time_to_spare = triage->diagnosing < triage->searching / 2 + HEAD_START / 2;
    const bool is_due =
        fine->seen >= fine->next_look ||
        (has_time_to_spare && (is_special || mismatch_is_total(failing->mismatch.kind)));
    const bool is_affordable = triage->diagnosing < triage->searching + HEAD_START &&
                               !is_past_deadline(triage->deadline) &&
                               failing->mismatch.kind != MISMATCH_HUNG;
    const bool is_first = coarse->finding == SIZE_MAX;
    fine->seen++;
    if (is_first || (is_due && is_affordable)) {
        fine->next_look = 2 * fine->seen;
        look_into(triage, session, job, failing, &fine->finding);
        if (coarse->finding == SIZE_MAX)
            coarse->finding = fine->finding;
    }
    return fine->finding != SIZE_MAX ? fine->finding : coarse->finding;
}

static void take_remarks(Triage *triage, Job *job) {
    Result *result = triage->result;
    if (job->error)
        remark_add(&result->errors, job->file, job->line_number, job->error);
    if (job->warning)
        remark_add(&result->warnings, job->file, job->line_number, job->warning);
    if (job->inconclusive_reason && result->inconclusive_reasons.count < MOST_REASONS)
        string_list_add(&result->inconclusive_reasons, job->inconclusive_reason);
    free(job->error);
    free(job->warning);
    free(job->inconclusive_reason);
    job->error = job->warning = job->inconclusive_reason = NULL;
    for (size_t i = 0; i < job->file_findings.count; i++) {
        Finding *finding = &job->file_findings.items[i];
        if (triage->file_findings.count < MOST_FILE_FINDINGS) {
            finding_list_add(&triage->file_findings, finding);
        } else {
            triage->file_findings_dropped++;
            finding_free(finding);
        }
    }
    job->file_findings.count = 0;
}

static void close_file(Triage *triage) {
    StringList *reasons = &triage->result->inconclusive_reasons;
    if (reasons->count >= MOST_REASONS || interrupted())
        return;
    if (triage->file && !triage->file_was_compared)
        string_list_printf(reasons, "%s: none of its cases was compared", triage->file);
    else if (triage->file_has_counts && !triage->file_had_count_compared)
        string_list_printf(
            reasons,
            "%s: none of its counts was compared; --max-nodes 0 lifts the limit on their size",
            triage->file);
}

static void follow_file(Triage *triage, const Job *job) {
    if (job->kind != JOB_FILE)
        return;
    if (!triage->file || strcmp(triage->file, job->file) != 0) {
        close_file(triage);
        triage->file = job->file;
        triage->file_has_counts = triage->file_was_compared = triage->file_had_count_compared =
            false;
    }
    triage->file_has_counts |= job->count_count > 0;
    triage->file_was_compared |= job->was_compared;
    triage->file_had_count_compared |= job->count_count > 0 && job->had_count_compared;
}

bool triage_has_failed(const Triage *triage) {
    return triage->file_findings.count > 0 ||
           has_new_finding(&triage->result->findings, triage->fail_on);
}

bool triage_has_enough(const Triage *triage) {
    return triage->fail_fast && triage_has_failed(triage);
}

void triage_job(Triage *triage, Session *session, Job *job) {
    triage->searching += session->subject->backend ? 100 : job->questions;
    take_remarks(triage, job);
    if (triage->base && !triage_has_enough(triage))
        base_take_shared(triage->base, triage, session, job);
    follow_file(triage, job);
    for (size_t i = 0;
         i < job->answered_rightly.count && triage->answered_rightly->count < MOST_REMEMBERED; i++)
        question_list_add(triage->answered_rightly, &job->answered_rightly.items[i]);
    question_list_free(&job->answered_rightly);
    size_t last_place = SIZE_MAX;
    for (size_t i = 0; i < job->failing.count && !triage_has_enough(triage); i++) {
        const size_t place = place_failing_case(triage, session, job, &job->failing.items[i]);
        if (place != SIZE_MAX && place != last_place)
            triage->result->findings.items[place].sightings++;
        last_place = place;
    }
    failing_list_clear(&job->failing);
}

void triage_finish(Triage *triage, Ledger *ledger) {
    close_file(triage);
    ledger_absorb(ledger, &triage->unexplained);
    Result *result = triage->result;
    for (size_t i = 0; i < triage->file_findings.count; i++)
        finding_list_add(&result->findings, &triage->file_findings.items[i]);
    if (triage->file_findings_dropped)
        string_list_printf(&result->inconclusive_reasons,
                           "%" PRIu64 " more faults in the files are not listed",
                           triage->file_findings_dropped);
    free(triage->file_findings.items);
    free(triage->groups);
}
