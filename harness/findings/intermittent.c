#include "harness/findings/intermittent.h"

#include "harness/findings/describe.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_REPEATS = 3000,
    SAMPLES = 5,
    SAMPLES_OF_A_HANG = 2, /* each costs a whole time limit */
    MOST_SHRINKING_TRIES = 80,
    REPEATS_FOR_ONE_FAILURE = 8 /* times the mean: a replay then misses it once in 3,000 */
};
static const double seconds_for_repeats = 5;

static const Mismatch *like_mismatch(const Judgement *judgement, const Mismatch *wanted) {
    const Mismatch *same = same_mismatch(judgement, wanted), *first = judgement->mismatches;
    if (same || judgement->count == 0)
        return same;
    const bool is_like = mismatch_is_failure(wanted->kind) ? first->kind == wanted->kind
                                                           : !mismatch_is_failure(first->kind);
    return is_like ? first : NULL;
}

uint64_t ask_in_conversation(const Session *session, const QuestionList *before,
                             FailingCase *failing, uint64_t repeat, Response *response) {
    session_restart(session);
    for (size_t i = 0; i < before->count; i++) {
        ask(session, &before->items[i], response);
        if (!reply_is_survived(response->answer.reply) || must_give_up(session))
            return 0;
    }
    Question question = failing->question;
    question.continues = failing->continued && before->count > 0;
    const bool counts = question.topic == ASK_COUNT;
    const uint64_t nodes =
        counts ? reference_count(session, &question.test_case, question.depth) : 0;
    for (uint64_t time = 1; time <= repeat && (time == 1 || !must_give_up(session)); time++) {
        const Mismatch *mismatch =
            like_mismatch(ask_count(session, &question, nodes, response), &failing->mismatch);
        if (mismatch) {
            failing->mismatch = *mismatch;
            return time;
        }
    }
    return 0;
}

/* The latest questions matter most, so the shortest ending that does it comes first. */
static void shrink_conversation(const Session *session, QuestionList *before,
                                FailingCase *failing) {
    Session hurried = *session;
    hurried.hurried = failing->mismatch.kind == MISMATCH_HUNG;
    Response response;
    int tries = 0;
    QuestionList best = *before; /* it borrows the questions, in an order that changes */
    for (size_t count = 1; count < best.count; count *= 2, tries++) {
        const QuestionList ending = {best.items + best.count - count, count, 0};
        if (ask_in_conversation(&hurried, &ending, failing, 1, &response))
            best = ending;
    }
    QuestionList shorter = {0};
    for (size_t i = 0; i < best.count; i++)
        question_list_add(&shorter, &best.items[i]);
    question_list_free(before);
    *before = shorter;
    for (size_t gap = before->count / 2; gap > 0; gap /= 2)
        for (size_t first = 0; first < before->count && tries++ < MOST_SHRINKING_TRIES;) {
            shorter = (QuestionList){0};
            for (size_t i = 0; i < before->count; i++)
                if (i < first || i >= first + gap)
                    question_list_add(&shorter, &before->items[i]);
            const bool fails = ask_in_conversation(&hurried, &shorter, failing, 1, &response) > 0;
            question_list_free(fails ? before : &shorter);
            *before = fails ? shorter : *before;
            first += fails ? 0 : gap;
        }
}

typedef struct {
    uint64_t failures, tries;
    bool is_regular; /* each process failed after the same number of questions */
} Rate;

static Rate measure_rate(const Session *session, FailingCase *failing, uint64_t repeat,
                         Response *shown) {
    const uint64_t samples = failing->mismatch.kind == MISMATCH_HUNG ? SAMPLES_OF_A_HANG : SAMPLES;
    Rate rate = {.is_regular = true};
    for (Response response; rate.failures < samples; rate.failures++) {
        const uint64_t time =
            ask_in_conversation(session, &(QuestionList){0}, failing, repeat, &response);
        if (time == 0)
            break;
        *shown = response;
        rate.is_regular &= time > 1 && time * rate.failures == rate.tries;
        rate.tries += time;
    }
    rate.is_regular &= rate.failures == samples;
    return rate;
}

static Finding finding_by_rate(const Session *session, const FailingCase *failing, Rate rate,
                               const Response *response) {
    const uint64_t mean = (rate.tries + rate.failures - 1) / rate.failures;
    Finding finding = finding_in_conversation(
        session, failing, rate.is_regular ? NEEDS_MANY_QUESTIONS : NEEDS_LUCK, &(QuestionList){0},
        rate.is_regular ? 2 * mean : REPEATS_FOR_ONE_FAILURE * mean, response);
    free(finding.detail);
    finding.detail =
        rate.is_regular
            ? format_string(
                  "every new process fails when this question is put for time number %" PRIu64,
                  mean)
            : format_string("this question failed %" PRIu64 " time%s in %" PRIu64, rate.failures,
                            rate.failures == 1 ? "" : "s", rate.tries);
    return finding;
}

bool diagnose_intermittent(const Session *given, const FailingCase *original, Finding *finding) {
    Session session = *given;
    session.hurried = false;
    FailingCase failing = *original; /* borrowed */
    QuestionList before = log_questions(original->before);
    Response response;
    const double started = seconds_now();
    bool by_history =
        before.count > 0 && ask_in_conversation(&session, &before, &failing, 1, &response);

    /* One question many times over is a simpler witness than any conversation. */
    const double pace = (seconds_now() - started) / (double)(before.count + 1);
    const double affordable =
        seconds_for_repeats / (pace > session.history->pace ? pace : session.history->pace + 1e-6);
    const uint64_t extra = by_history                   ? 0
                           : affordable < LEAST_REPEATS ? (uint64_t)affordable
                                                        : LEAST_REPEATS;
    const Rate rate = measure_rate(&session, &failing, 4 * (before.count + 1) + extra, &response);
    if (rate.failures > 0) {
        *finding = finding_by_rate(&session, &failing, rate, &response);
    } else if (by_history) {
        shrink_conversation(&session, &before, &failing);
        by_history = ask_in_conversation(&session, &before, &failing, 1, &response) > 0;
        if (by_history)
            *finding = finding_in_conversation(&session, &failing, NEEDS_CONVERSATION, &before, 0,
                                               &response);
    }
    question_list_free(&before);
    return rate.failures > 0 || by_history;
}

bool finding_is_unrepeatable(const Finding *finding) {
    return strstr(finding->id, ".unrepeatable") != NULL;
}

bool finding_is_intermittent(const Finding *finding) {
    return finding->earlier_fen || finding->before.count > 0 || finding->repeat > 0 ||
           finding_is_unrepeatable(finding);
}

static bool is_failure(FindingKind kind) {
    return kind == KIND_CRASH || kind == KIND_HANG || kind == KIND_PROTOCOL;
}

Finding *intermittent_finding_like(const FindingList *findings, FindingKind kind) {
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        if (finding_is_intermittent(finding) &&
            (is_failure(kind) ? finding->kind == kind : !is_failure(finding->kind)))
            return finding;
    }
    return NULL;
}
