/* Further questions that merge the symptoms of one fault. */
#include "harness/explain/experiments.h"
#include "harness/explain/input.h"
#include "harness/explain/trials.h"
#include "harness/judge/choices.h"
#include "harness/support/memory.h"

#include <string.h>

enum { MOST_PLIES_CHECKED = 8, MOST_ROUNDS = 8 };

/* A wrong undo that is a wrong position anyway, or a move as input that follows from the list of
 * moves. */
static bool ask_more_simply(const Session *session, FailingCase *failing) {
    Question question = {0};
    question_copy(&question, &failing->question);
    Mismatch mismatch = failing->mismatch;
    bool adopted = false;
    if (question.topic == ASK_UNDO && mismatch.kind == MISMATCH_FIELD) {
        question.topic = ASK_POSITION;
        question.test_case.length -= question.depth;
        question.depth = 1;
        adopted = adopt(session, failing, &question, &mismatch, false);
    } else if (question.topic != ASK_ACCEPTS_FEN && !*mismatch.focus &&
               (mismatch.kind == MISMATCH_ACCEPTED || mismatch.kind == MISMATCH_REFUSED)) {
        const arb_position position =
            reference_position(session, &question.test_case, question.test_case.length);
        const Scene scene = scene_of(&position);
        Attempt attempt;
        mismatch.kind = mismatch.kind == MISMATCH_ACCEPTED ? MISMATCH_EXTRA : MISMATCH_MISSING;
        adopted = (question.topic == ASK_ACCEPTS_SAN
                       ? attempt_from_san(&scene, question.text, NULL, 0, &attempt)
                       : attempt_read(&position, question.text, &attempt)) &&
                  attempt_write(&position, attempt, mismatch.focus) &&
                  aim_at_moves(session, &question) &&
                  adopt(session, failing, &question, &mismatch, true);
    } else if (question.topic == ASK_SAN && mismatch_is_listed(mismatch.kind) &&
               aim_at_moves(session, &question) && question.topic != ASK_SAN) {
        adopted = adopt(session, failing, &question, &mismatch, false);
    }
    case_free(&question.test_case);
    return adopted;
}

/* A subject cannot play a move that it does not list, so all that follows is a symptom. */
static bool find_unlisted_move(const Session *session, FailingCase *failing) {
    Question question = {0};
    question_copy(&question, &failing->question);
    const size_t length = question.test_case.length;
    bool adopted = false;
    for (size_t ply = length > MOST_PLIES_CHECKED ? length - MOST_PLIES_CHECKED : 0;
         ply < length && !adopted && aim_at_moves(session, &question); ply++) {
        Mismatch mismatch = {.kind = subject_answers(session->subject, ASK_MOVES)
                                         ? MISMATCH_MISSING
                                         : MISMATCH_TOO_FEW};
        if (mismatch.kind == MISMATCH_MISSING)
            arb_uci_write(question.test_case.moves[ply], question.test_case.start.chess960,
                          mismatch.focus);
        question.test_case.length = ply;
        adopted = adopt(session, failing, &question, &mismatch, true);
    }
    case_free(&question.test_case);
    return adopted;
}

/* The same for an engine that only searches. A move that it lacks is named in the question, too,
 * so that the witness need not tempt it. */
static bool find_unplayed_move(const Session *session, FailingCase *failing) {
    const Case *test_case = &failing->question.test_case;
    if (failing->question.topic != ASK_BEST_MOVE || !mismatch_is_listed(failing->mismatch.kind))
        return false;
    Question question = {0};
    question_copy(&question, &failing->question);
    Mismatch mismatch = {.kind = MISMATCH_MISSING};
    const size_t length = test_case->length;
    bool adopted = false;
    for (size_t ply = length > MOST_PLIES_CHECKED ? length - MOST_PLIES_CHECKED : 0;
         ply < length && !adopted; ply++) {
        arb_uci_write(test_case->moves[ply], test_case->start.chess960, mismatch.focus);
        question.test_case.length = ply;
        memcpy(question.text, mismatch.focus, sizeof mismatch.focus);
        adopted = adopt(session, failing, &question, &mismatch, false);
    }
    if (!adopted && is_free_choice(&failing->question)) {
        question.test_case.length = length;
        memcpy(question.text, failing->mismatch.focus, sizeof mismatch.focus);
        adopted = question_fits(&question) &&
                  adopt(session, failing, &question, &failing->mismatch, false);
    }
    case_free(&question.test_case);
    return adopted;
}

static bool find_simpler_case(const Session *session, FailingCase *failing) {
    static bool (*const steps[])(const Session *, FailingCase *, const Cause *) = {
        find_wrong_position, find_wrong_board,       find_wrong_moves,      find_wrong_undo,
        find_blind_key,      find_wrong_copy,        find_wrong_threefold,  find_wrong_special_move,
        find_wrong_attack,   find_standard_castling, find_plainer_attacker, find_plain_case,
        find_other_piece};
    const Cause cause = settled_cause(session, &failing->question, &failing->mismatch);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i](session, failing, &cause))
            return true;
    return false;
}

void find_root(const Session *session, FailingCase *failing) {
    if (find_plain_game(session, failing))
        return;
    if (find_earlier_position(session, failing))
        shrink_failing_case(session, failing);
    for (int round = 0;
         round < MOST_ROUNDS &&
         (ask_more_simply(session, failing) || find_unlisted_move(session, failing) ||
          find_unplayed_move(session, failing) || find_claimed_position(session, failing) ||
          find_own_spelling(session, failing) || find_simpler_case(session, failing));
         round++)
        shrink_failing_case(session, failing);
}
