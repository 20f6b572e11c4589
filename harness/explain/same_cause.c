/* The predicate with which a failing case is shrunk. */
#include "harness/explain/experiments.h"
#include "harness/explain/input.h"
#include "harness/judge/narrow.h"
#include "harness/shrink/shrink.h"
#include "harness/support/files.h"

#include <string.h>

/* A subject that takes no FEN replays the game for each question, which is far slower. */
enum { MOST_QUESTIONS = 2500, MOST_REPLAYS = 120 };

typedef struct {
    Session session;
    Mismatch mismatch; /* of the best case so far */
    /* Another mismatch may stand in for it if this gives the same id. */
    Cause (*cause_of)(const Session *, const Question *, const Mismatch *);
    uint64_t last_question;
    Random random;
    /* The passes come back to the same candidates, round after round. */
    uint64_t answered_rightly[MOST_QUESTIONS];
    size_t right_count;
} SameCause;

/* Of all that a pass can change. */
static uint64_t digest_of(const Question *question) {
    const Case *test_case = &question->test_case;
    const uint64_t parts[] = {
        hash_bytes(&test_case->start, sizeof test_case->start),
        hash_bytes(test_case->moves, test_case->length * sizeof *test_case->moves),
        hash_bytes(question->text, strlen(question->text)), question->topic, question->depth};
    return hash_bytes(parts, sizeof parts);
}

/* NULL if the answer is right. */
static const Judgement *ask_if_new(SameCause *same, const Question *question, Response *response) {
    const uint64_t digest = digest_of(question);
    for (size_t i = 0; i < same->right_count; i++)
        if (same->answered_rightly[i] == digest)
            return NULL;
    const Judgement *judgement = ask(&same->session, question, response);
    if (judgement->count == 0 && same->right_count < MOST_QUESTIONS)
        same->answered_rightly[same->right_count++] = digest;
    return judgement->count > 0 ? judgement : NULL;
}

/* To castle without the right is another fault than to castle wrongly with it. */
static bool loses_its_right(const Session *session, const Question *best, const Question *candidate,
                            const Mismatch *mismatch) {
    return mismatch->kind == MISMATCH_EXTRA &&
           apparent_cause(session, candidate, mismatch).feature == ILLEGAL_CASTLING_NO_RIGHT &&
           feature_has(apparent_cause(session, best, mismatch).feature, TRAIT_EXPOSES_KING);
}

static const Mismatch *mismatch_shown(SameCause *same, const Question *best, Question *candidate,
                                      Response *response) {
    const Session *session = &same->session;
    const Judgement *judgement = ask_if_new(same, candidate, response);
    if (!judgement)
        return NULL;
    /* A deep count is narrowed again each time, or shrinking would slide into any other fault. */
    if (candidate->topic == ASK_COUNT && candidate->depth > 1) {
        if (!narrow(session, candidate, response, &same->random))
            return NULL;
        if (mismatch_is_total(same->mismatch.kind))
            return mismatch_is_total(judgement->mismatches[0].kind) && candidate->depth > 1
                       ? judgement->mismatches
                       : NULL;
    }
    const Mismatch *mismatch = same_mismatch(judgement, &same->mismatch);
    if (mismatch)
        return loses_its_right(session, best, candidate, mismatch) ? NULL : mismatch;
    const Cause wanted = same->cause_of(session, best, &same->mismatch);
    for (size_t i = 0; i < judgement->count; i++)
        if (strcmp(same->cause_of(session, candidate, &judgement->mismatches[i]).id, wanted.id) ==
            0)
            return &judgement->mismatches[i];
    return NULL;
}

static bool still_fails(void *context, const Question *best, Question *candidate) {
    SameCause *same = context;
    Response response;
    const Mismatch *mismatch = mismatch_shown(same, best, candidate, &response);
    if (!mismatch || is_excused(&same->session.excuse, candidate, mismatch))
        return false;
    same->mismatch = *mismatch;
    return true;
}

static bool is_spent(void *context) {
    const SameCause *same = context;
    return same->session.ledger->questions >= same->last_question || must_give_up(&same->session);
}

static bool can_set_up(void *context, const Case *test_case) {
    return can_skip_ahead(&((const SameCause *)context)->session, test_case);
}

void shrink_failing_case(const Session *session, FailingCase *failing) {
    if (failing->question.topic == ASK_ACCEPTS_FEN && shrink_offered_fen(session, failing))
        return;
    const unsigned most = session->subject->loads_fen ? MOST_QUESTIONS : MOST_REPLAYS;
    SameCause same = {*session, failing->mismatch, apparent_cause,
                      .last_question = session->ledger->questions + most};
    same.session.hurried |= failing->mismatch.kind == MISMATCH_HUNG;
    ShrinkGoal goal = {still_fails, is_spent, can_set_up, &same, .backend = session->reference};
    shrink(&goal, &failing->question);
    same.cause_of = settled_cause;
    goal.is_thorough = true;
    shrink(&goal, &failing->question);
    failing->mismatch = same.mismatch;
}
