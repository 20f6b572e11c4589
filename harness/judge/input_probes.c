#include "harness/judge/input_probes.h"

#include "harness/cases/moves.h"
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
    const SpellingInfo *info = spelling_info(spelling);
    const Criteria criteria = session_criteria(session);
    Question question = {.topic =
                             info->notation == NOTATION_SAN ? ASK_ACCEPTS_SAN : ASK_ACCEPTS_MOVE,
                         .test_case = {.start = arb_start_position()},
                         .depth = 1};
    arb_state state;
    arb_move move;
    case_play_text(&question.test_case, info->game, ARB_ENGLISH, NULL);
    case_state_at(&question.test_case, question.test_case.length, session->reference, &state);
    if (!session->subject->plays_moves) {
        const arb_position end = case_end(&question.test_case);
        case_reset(&question.test_case, &end);
    }
    arb_move_read(&state, info->example, ARB_ENGLISH, &move, NULL);
    const WrittenMove written = written_for(&criteria, &state, false, move);
    const Outcome outcome = spell_otherwise(&criteria, &written, spelling, question.text)
                                ? offer(session, &question)
                                : NOT_ASKED;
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
