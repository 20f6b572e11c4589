#include "harness/judge/judge.h"

#include "harness/rules/history.h"

#include <stdio.h>

void add_flaw(Trial *trial, FlawKind kind, const char *focus, const char *expected,
              const char *actual) {
    Judgement *judgement = trial->judgement;
    if (judgement->count == MAX_FLAWS)
        return;
    Flaw *flaw = &judgement->flaws[judgement->count++];
    flaw->kind = kind;
    flaw->lists_nothing = (kind == FLAW_MISSING || kind == FLAW_TOO_FEW) &&
                          trial->answer->listed_count == 0 && trial->answer->total == 0;
    snprintf(flaw->focus, sizeof flaw->focus, "%s", focus);
    snprintf(flaw->expected, sizeof flaw->expected, "%s", expected);
    snprintf(flaw->actual, sizeof flaw->actual, "%s", actual);
}

static bool is_offer(Topic topic) {
    return topic == ASK_ACCEPTS_MOVE || topic == ASK_ACCEPTS_SAN || topic == ASK_ACCEPTS_FEN;
}

static void judge_answer(Trial *trial) {
    static void (*const judges[TOPIC_COUNT])(Trial *) = {
        [ASK_MOVES] = judge_moves,        [ASK_SAN] = judge_moves,
        [ASK_COUNT] = judge_count,        [ASK_POSITION] = judge_position,
        [ASK_UNDO] = judge_position,      [ASK_STATUS] = judge_status,
        [ASK_ACCEPTS_MOVE] = judge_offer, [ASK_ACCEPTS_SAN] = judge_offer,
        [ASK_ACCEPTS_FEN] = judge_offer,  [ASK_BEST_MOVE] = judge_best_move};
    const Case *test_case = &trial->question->test_case;
    case_state_at(test_case, test_case->length, trial->reference, &trial->state);
    arb_store(&trial->state, &trial->position);
    arb_legal_moves(&trial->state, &trial->legal);
    trial->judgement->compared = true;
    judges[trial->question->topic](trial);
}

/* Whether all that is wrong is that the subject will not play on. */
static bool only_declines(const Trial *trial) {
    const Answer *answer = trial->answer;
    const Topic topic = trial->question->topic;
    if (answer->reply == REPLY_REJECTED)
        return topic != ASK_ACCEPTS_FEN;
    return answer->reply == REPLY_OK && answer->listed_count == 0 && answer->total == 0 &&
           (topic == ASK_MOVES || topic == ASK_SAN || topic == ASK_COUNT);
}

void judge(Trial *trial) {
    static const FlawKind failures[] = {[REPLY_THREW] = FLAW_THREW,
                                        [REPLY_CRASHED] = FLAW_CRASHED,
                                        [REPLY_HUNG] = FLAW_HUNG,
                                        [REPLY_GARBLED] = FLAW_GARBLED};
    const Answer *answer = trial->answer;
    const Topic topic = trial->question->topic;
    Judgement *judgement = trial->judgement;
    judgement->compared = judgement->excused = false;
    judgement->count = 0;
    const bool refused_text = answer->reply == REPLY_REJECTED && is_offer(topic) &&
                              (answer->case_accepted || topic == ASK_ACCEPTS_FEN);
    if (answer->reply == REPLY_OK || refused_text)
        judge_answer(trial);
    else if (answer->reply == REPLY_REJECTED)
        add_flaw(trial, FLAW_REFUSED_CASE, "", "", answer->text);
    else if (answer->reply >= REPLY_THREW && answer->reply <= REPLY_GARBLED)
        add_flaw(trial, failures[answer->reply], answer->failure, "", answer->text);

    if (judgement->count > 0 && only_declines(trial) &&
        has_been_drawn(&trial->question->test_case)) {
        judgement->count = 0;
        judgement->compared = false;
        judgement->excused = true;
    }
}
