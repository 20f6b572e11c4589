#include "harness/campaign/witness.h"

#include "harness/campaign/database.h"
#include "harness/cases/generate/generator.h"
#include "harness/referee/referee.h"
#include "harness/support/files.h"

#include <string.h>

static Replay replay_input(const Replayer *replayer, const json_t *stored, json_t **now) {
    const Target target = target_named(text_of(stored, "target"));
    Text input = {0};
    Failure failure = {.outcome = REPLAY_UNANSWERED};
    if (replayer->program && target < TARGET_COUNT && hex_decode(text_of(stored, "input"), &input))
        failure = failure_replay(replayer, target, &input);
    /* A disagreement on a crash's input is another finding, and does not keep this one open. */
    if (strcmp(failure.crash.cause, DISAGREEMENT) == 0 &&
        !strstr(text_of(stored, "id"), DISAGREEMENT))
        failure.outcome = REPLAY_CLEAN;
    if (failure.outcome == REPLAY_FAILS)
        *now = failure_to_json(replayer, target, &input, &failure);
    text_free(&input);
    return failure.outcome;
}

static Replay replay_search(const Session *session, const Finding *stored, Finding *now) {
    Dialogue dialogue = {0};
    Text problem = {0};
    SearchReport report = {0};
    if (dialogue_read(stored->conversation, &dialogue, &problem)) {
        Subject *subject = subject_clone(session->subject);
        referee_run(subject,
                    &(RefereePlan){.is_repeatable = true,
                                   .longest_game = LONGEST_GAME,
                                   .replays = &dialogue,
                                   .replay_count = 1,
                                   .only_replays = true},
                    &report);
        subject_close(subject);
    }
    const bool shows = finding_list_find(&report.findings, stored->id) != NULL;
    const Replay outcome = shows               ? REPLAY_FAILS
                           : report.is_settled ? REPLAY_CLEAN
                                               : REPLAY_UNANSWERED;
    if (shows)
        *now = finding_copy(stored);
    search_report_free(&report);
    dialogue_free(&dialogue);
    text_free(&problem);
    return outcome;
}

static Replay replay_question(Session *session, const json_t *stored, json_t **now) {
    Finding before;
    Text problem = {0};
    Finding after = {0};
    const Replay outcome =
        finding_from_json(stored, &before, &problem) && session
            ? (before.conversation ? replay_search : session_replay)(session, &before, &after)
            : REPLAY_UNANSWERED;
    if (outcome == REPLAY_FAILS)
        *now = finding_to_json(&after);
    finding_free(&after);
    finding_free(&before);
    text_free(&problem);
    return outcome;
}

Replay witness_replay(Session *session, const Replayer *replayer, const json_t *stored,
                      json_t **now) {
    *now = NULL;
    return json_object_get(stored, "input") ? replay_input(replayer, stored, now)
                                            : replay_question(session, stored, now);
}
