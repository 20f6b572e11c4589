#include "harness/findings/replay.h"

#include "harness/findings/describe.h"
#include "harness/findings/intermittent.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <string.h>

/* Only the very mismatch that was stored, so that accepting it accepts no other on the same board.
 */
static const Mismatch *stored_mismatch(const Session *session, const Question *question,
                                       const Judgement *judgement, const Finding *stored) {
    for (size_t i = 0; i < judgement->count; i++) {
        const Mismatch *mismatch = &judgement->mismatches[i];
        if (strcmp(mismatch->focus, stored->focus ? stored->focus : "") == 0 &&
            apparent_cause(session, question, mismatch).kind == stored->kind &&
            (mismatch->kind == MISMATCH_MISSING) ==
                string_list_has(&stored->missing, mismatch->focus))
            return mismatch;
    }
    return NULL;
}

static Replay replay_question(const Session *session, FailingCase *failing, const Finding *stored,
                              Finding *now) {
    session_restart(session);
    Response response;
    const Judgement *judgement = ask(session, &failing->question, &response);
    const Mismatch *mismatch = stored_mismatch(session, &failing->question, judgement, stored);
    /* A crash that was stored without its report is known only by its exit code or signal. */
    if (!mismatch && stored->kind == KIND_CRASH && !stored->crash &&
        response.answer.has_crash_report)
        mismatch = judgement->mismatches;
    if (!mismatch)
        return judgement->compared || judgement->excused ? REPLAY_CLEAN : REPLAY_UNANSWERED;
    failing->mismatch = *mismatch;
    *now = finding_of(session, failing, &response);
    return REPLAY_FAILS;
}

/* It keeps its id, since a name that rests on luck would change by luck. */
static Replay replay_conversation(const Session *session, FailingCase *failing,
                                  const Finding *stored, Finding *now) {
    static const MismatchKind failures[FINDING_KINDS] = {[KIND_CRASH] = MISMATCH_CRASHED,
                                                         [KIND_HANG] = MISMATCH_HUNG,
                                                         [KIND_PROTOCOL] = MISMATCH_GARBLED};
    QuestionList before = {0};
    Text problem = {0};
    for (size_t i = 0; i < stored->before.count && !problem.length; i++)
        question_list_read(&before, stored->before.items[i], &problem);
    failing->continued = stored->continued;
    failing->mismatch.kind =
        stored->kind == KIND_CRASH && !stored->focus ? MISMATCH_THREW : failures[stored->kind];
    Response response = {.judgement = {.compared = false}};
    const bool fails =
        !problem.length && ask_in_conversation(session, &before, failing,
                                               stored->repeat ? stored->repeat : 1, &response);
    question_list_free(&before);
    text_free(&problem);
    if (fails)
        *now = finding_copy(stored);
    return fails ? REPLAY_FAILS : response.judgement.compared ? REPLAY_CLEAN : REPLAY_UNANSWERED;
}

Question finding_question(const Finding *finding) {
    Question question = {
        .test_case = finding->witness, .topic = finding->topic, .depth = finding->depth};
    snprintf(question.text, sizeof question.text, "%s", finding->text ? finding->text : "");
    question.has_earlier = finding->earlier_fen && arb_fen_read(finding->earlier_fen, ARB_STANDARD,
                                                                &question.earlier, NULL, NULL);
    return question;
}

Replay session_replay(const Session *session, const Finding *stored, Finding *now) {
    FailingCase failing = {.question = finding_question(stored)};
    const Question *question = &failing.question;
    if (stored->blame == BLAME_FILE || question->depth > DEEPEST_QUESTION ||
        !question_fits(question))
        return REPLAY_UNANSWERED;
    if (stored->before.count > 0 || stored->repeat > 0)
        return replay_conversation(session, &failing, stored, now);
    Replay replay = replay_question(session, &failing, stored, now);
    for (Subject *const *path = session->subject->paths; path && *path && replay == REPLAY_CLEAN;
         path++) {
        const Session on_path = session_on(session, *path);
        replay = replay_question(&on_path, &failing, stored, now);
    }
    return replay;
}
