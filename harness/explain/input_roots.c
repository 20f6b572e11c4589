/* Further questions that trace a wrong claim or spelling to a plainer fault. */
#include "harness/explain/input.h"
#include "harness/questions/input_moves.h"

#include <stdio.h>
#include <string.h>

bool find_claimed_position(const Session *session, FailingCase *failing) {
    const Status claim = status_named(failing->mismatch.focus);
    if (failing->mismatch.kind != MISMATCH_STATUS ||
        (claim != STATUS_CAN_CLAIM_THREEFOLD && claim != STATUS_CAN_CLAIM_FIFTY_MOVES))
        return false;
    const Case *test_case = &failing->question.test_case;
    Mismatch mismatch = failing->mismatch;
    snprintf(
        mismatch.focus, sizeof mismatch.focus, "%s",
        status_name(claim == STATUS_CAN_CLAIM_THREEFOLD ? STATUS_THREEFOLD : STATUS_FIFTY_MOVES));
    arb_state state;
    arb_move_list legal;
    case_state_at(test_case, test_case->length, session->reference, &state);
    arb_legal_moves(&state, &legal);
    Question after = {0};
    bool is_found = false;
    for (size_t i = 0; i < legal.count && !is_found && !must_give_up(session); i++) {
        question_copy(&after, &failing->question);
        descend(session, &after.test_case, legal.moves[i]);
        is_found = shows_mismatch(session, &after, &mismatch);
    }
    if (is_found) {
        failing->mismatch = mismatch;
        question_copy(&failing->question, &after);
    }
    case_free(&after.test_case);
    return is_found;
}

bool find_own_spelling(const Session *session, FailingCase *failing) {
    Question question = failing->question;
    const Case *test_case = &question.test_case;
    arb_state state;
    arb_move move;
    if (question.topic != ASK_ACCEPTS_SAN || must_give_up(session))
        return false;
    case_state_at(test_case, test_case->length, session->reference, &state);
    if (!arb_move_read(&state, question.text, ARB_ENGLISH, &move, NULL))
        return false;
    const Criteria criteria = session_criteria(session);
    const WrittenMove written = written_for(&criteria, &state, test_case->start.chess960, move);
    if (strcmp(written.own, question.text) == 0)
        return false;
    Response response;
    snprintf(question.text, sizeof question.text, "%s", written.own);
    if (ask(session, &question, &response)->count == 0)
        return false;
    failing->mismatch = response.judgement.mismatches[0];
    memcpy(failing->question.text, question.text, sizeof question.text);
    return true;
}
