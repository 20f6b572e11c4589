#include "harness/judge/input_probes.h"

#include "harness/questions/input_moves.h"

#include <stdio.h>

typedef enum { NOT_ASKED, READ, REFUSED, FAILED, HUNG } Outcome;

static Outcome offer(const Session *session, const Question *question) {
    Response response;
    if (!subject_answers(session->subject, question->topic))
        return NOT_ASKED;
    const size_t mismatches = ask(session, question, &response)->count;
    const Reply reply = response.answer.reply;
    if (reply == REPLY_OK && mismatches == 0)
        return READ;
    return reply == REPLY_REJECTED ? REFUSED : reply == REPLY_HUNG ? HUNG : FAILED;
}

static Outcome offer_spelling(const Session *session, MoveSpelling spelling) {
    const Criteria criteria = session_criteria(session);
    const bool is_san = spelling_info(spelling)->notation == NOTATION_SAN;
    Question question = {.topic = is_san ? ASK_ACCEPTS_SAN : ASK_ACCEPTS_MOVE, .depth = 1};
    const Outcome outcome =
        spelling_example(&criteria, spelling, &question) ? offer(session, &question) : NOT_ASKED;
    case_free(&question.test_case);
    return outcome;
}

/* After a hang nothing more is asked, since each would cost a whole time limit. */
void learn_input_habits(const Session *session) {
    const SubjectKind kind = session->subject->spec.kind;
    if (kind == SUBJECT_UCI || kind == SUBJECT_XBOARD)
        return;
    InputHabits habits = {.are_learnt = true};
    Outcome outcome = NOT_ASKED;
    for (MoveSpelling spelling = 0; spelling < SPELLING_COUNT && outcome != HUNG; spelling++) {
        outcome = offer_spelling(session, spelling);
        habits.spellings_read |= (uint32_t)(outcome == READ) << spelling;
    }
    for (FenDefect defect = 0; defect < DEFECT_COUNT && outcome != HUNG; defect++) {
        Question question = {ASK_ACCEPTS_FEN, {.start = arb_start_position()}, .depth = 1};
        snprintf(question.text, sizeof question.text, "%s", defect_info(defect)->example);
        outcome = offer(session, &question);
        habits.fens_read |= (uint32_t)(outcome == READ) << defect;
        habits.fens_refused |= (uint32_t)(outcome == REFUSED) << defect;
    }
    session->conventions->inputs = habits;
}
