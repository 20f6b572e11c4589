#include "harness/campaign/triage.h"

#include "harness/campaign/corpus.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/suspects.h"
#include "harness/campaign/witness.h"
#include "harness/cases/fuzz_input.h"
#include "harness/support/files.h"
#include "harness/support/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_suspects(const SubjectSpec *spec, json_t *json) {
    Finding finding;
    Text problem = {0};
    if (spec->kind == SUBJECT_COMPILED && finding_from_json(json, &finding, &problem)) {
        json_object_set_new(json, "suspects", suspects_find(spec->target, &finding));
        finding_free(&finding);
    }
    text_free(&problem);
}

/* Nothing is announced before it is safely stored. */
static void record(Campaign *campaign, json_t *finding, const char *found_by, bool replays) {
    const CampaignPlan *plan = campaign->plan;
    const char *id = text_of(finding, "id");
    const FindingOrigin origin = {plan->subject, plan->revision, found_by, replays};
    bool news = false;
    if (string_list_has(&campaign->seen, id))
        return;
    add_suspects(&plan->spec, finding);
    if (!store_put_finding(campaign->store, &origin, finding, &news))
        return;
    if (replays)
        string_list_add(&campaign->seen, id);
    if (!news)
        return;
    campaign->news += severity_fails(severity_of(finding), plan->fail_on);
    Text line = {0};
    text_add_printable(&line, id);
    fprintf(stderr, "found %s after %.1f s, by %s\n", text_string(&line),
            seconds_now() - campaign->started, found_by);
    text_free(&line);
}

static Replay replay(Campaign *campaign, const json_t *stored, json_t **now) {
    return witness_replay(campaign->session, &campaign->replayer, stored, now);
}

static void reclassify(Campaign *campaign, const json_t *row, json_t *now) {
    if (strcmp(text_of(row, "id"), text_of(now, "id")) == 0)
        return;
    store_begin(campaign->store);
    database_change(&campaign->store->database, "rename-finding",
                    json_pack("{ss ss ss sO}", "subject", text_of(row, "subject"), "id",
                              text_of(row, "id"), "new_id", text_of(now, "id"), "finding", now));
    store_commit(campaign->store);
}

static void mark_fixed(Campaign *campaign, const json_t *row) {
    database_change(&campaign->store->database, "fix-finding",
                    json_pack("{ss ss sf sf ss}", "subject", text_of(row, "subject"), "id",
                              text_of(row, "id"), "last_at", real_of(row, "last_at"), "now",
                              store_now(), "revision", campaign->plan->revision));
}

void triage_stored(Campaign *campaign) {
    json_t *rows = store_findings(campaign->store, campaign->plan->subject, NULL);
    for (size_t i = 0; i < json_array_size(rows) && !interrupted(); i++) {
        const json_t *row = json_array_get(rows, i);
        const bool open = strcmp(text_of(row, "state"), "fixed") != 0;
        json_t *now;
        const Replay outcome = replay(campaign, json_object_get(row, "finding"), &now);
        if (outcome == REPLAY_FAILS && open)
            reclassify(campaign, row, now);
        if (outcome == REPLAY_FAILS)
            record(campaign, now, "replay", true);
        else if (outcome == REPLAY_CLEAN && open)
            mark_fixed(campaign, row);
        else if (outcome == REPLAY_UNANSWERED && open)
            add_inconclusive_reason(campaign->inconclusive_reasons, "%s could not be replayed",
                                    text_of(row, "id"));
        json_decref(now);
    }
    json_decref(rows);
}

/* The judge gives no command for what a new process of the subject does not show. */
static bool judge_could_repeat(const json_t *finding) {
    return json_is_string(json_object_get(finding, "reproduce"));
}

void triage_confirmed(Campaign *campaign, json_t *finding, const char *found_by) {
    record(campaign, finding, found_by, judge_could_repeat(finding));
}

void triage_saved(Campaign *campaign, json_t *finding, const char *found_by) {
    if (string_list_has(&campaign->seen, text_of(finding, "id")))
        return;
    json_t *now;
    replay(campaign, finding, &now);
    if (now || !interrupted())
        record(campaign, now ? now : finding, found_by, now != NULL);
    json_decref(now);
}

/* Whether the judge, asking the subject itself, finds anything on the input's case. */
static bool diagnose_input(Campaign *campaign, Target target, const Text *bytes,
                           const char *found_by) {
    Input input = {0};
    FindingList findings = {0};
    input_decode((const uint8_t *)bytes->data, bytes->length, targets[target].most_plies, &input);
    if (session_takes(campaign->session, &input.test_case))
        session_diagnose(campaign->session, &input.test_case, input.depth, &findings);
    for (size_t i = 0; i < findings.count; i++) {
        json_t *finding = finding_to_json(&findings.items[i]);
        triage_confirmed(campaign, finding, found_by);
        json_decref(finding);
    }
    const bool found = findings.count > 0;
    finding_list_free(&findings);
    case_free(&input.test_case);
    return found;
}

static void record_failure(Campaign *campaign, Target target, const Text *input, Failure failure,
                           const char *found_by) {
    const bool replays = failure.outcome == REPLAY_FAILS;
    if (!replays)
        failure = (Failure){
            .crash = {"unrepeatable", .headline = "it ended the fuzzer, and not a replay"}};
    char *id = failure_id(&failure, target);
    if (!string_list_has(&campaign->seen, id)) {
        Text small = {0};
        text_add_bytes(&small, text_string(input), input->length);
        if (replays)
            failure_shrink(&campaign->replayer, target, &small, &failure);
        json_t *finding = failure_to_json(&campaign->replayer, target, &small, &failure);
        record(campaign, finding, found_by, replays);
        json_decref(finding);
        text_free(&small);
    }
    free(id);
}

void triage_input(Campaign *campaign, Target target, const Text *input, bool timed_out,
                  const char *found_by) {
    Failure failure = {.outcome = REPLAY_UNANSWERED};
    if (campaign->replayer.program)
        failure = failure_replay(&campaign->replayer, target, input);
    if (interrupted() || (timed_out && failure.outcome == REPLAY_CLEAN))
        return;
    /* The judge shrinks better, and names a crash as `rules` does. Our own backends run in this
     * process, so it gets only their disagreements. A leak shows in no answer. */
    const bool is_named = failure.crash.function[0] != '\0';
    const bool for_the_judge = strcmp(failure.crash.cause, DISAGREEMENT) == 0 ||
                               campaign->plan->spec.kind != SUBJECT_BACKEND;
    char *id = failure_id(&failure, target);
    const bool diagnosed = target_takes_cases(target) && for_the_judge &&
                           !(is_named && string_list_has(&campaign->seen, id)) &&
                           diagnose_input(campaign, target, input, found_by);
    free(id);
    if (is_named || !diagnosed)
        record_failure(campaign, target, input, failure, found_by);
    /* Were it to stay, it would end every later fuzzer while that loads the corpus. */
    char *corpus = campaign_corpus(campaign, target);
    if (!campaign_has_failed(campaign))
        corpus_forget(corpus, input);
    free(corpus);
}

void triage_start(Campaign *campaign, Target target, const char *found_by) {
    if (!campaign->replayer.program)
        return;
    const Failure failure = failure_replay(&campaign->replayer, target, &(Text){0});
    if (failure.outcome == REPLAY_FAILS && !interrupted() &&
        strcmp(failure.crash.cause, DISAGREEMENT) != 0)
        record_failure(campaign, target, &(Text){0}, failure, found_by);
}
