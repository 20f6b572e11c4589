/* Further questions about a FEN that was wrongly accepted or refused. */
#include "harness/cases/generate/fen_text.h"
#include "harness/explain/input.h"
#include "harness/questions/moves.h"

#include <stdio.h>
#include <string.h>

static bool try_text(const Session *session, FailingCase *failing, FenDefect defect,
                     const char *text) {
    arb_position position;
    if (must_give_up(session) || strcmp(text, failing->question.text) == 0 ||
        fen_defect(text, &position) != defect)
        return false;
    Question question = failing->question;
    snprintf(question.text, sizeof question.text, "%s", text);
    if (!shows_mismatch(session, &question, &failing->mismatch))
        return false;
    memcpy(failing->question.text, question.text, sizeof question.text);
    return true;
}

static bool fails_when_loaded(const Session *session, FailingCase *failing,
                              const arb_position *position) {
    Question question = {ASK_POSITION, {.start = *position}, .depth = 1};
    Response response;
    if (!session_takes(session, &question.test_case) ||
        (!subject_answers(session->subject, ASK_POSITION) && !aim_at_moves(session, &question)) ||
        ask(session, &question, &response)->count == 0)
        return false;
    failing->mismatch = response.judgement.mismatches[0];
    question_copy(&failing->question, &question);
    return true;
}

/* The example of a defect is chosen so that the harm can show, which simplifying would spoil. */
bool shrink_offered_fen(const Session *session, FailingCase *failing) {
    arb_position position;
    const char *text = failing->question.text;
    const FenDefect defect = fen_defect(text, &position);
    if ((defect == DEFECT_NONE || defect_info(defect)->gravity == GRAVITY_LOOSE) &&
        fails_when_loaded(session, failing, &position))
        return false;
    if (defect != DEFECT_NONE && (strcmp(text, defect_info(defect)->example) == 0 ||
                                  try_text(session, failing, defect, defect_info(defect)->example)))
        return true;
    char simpler[ARB_FEN_SIZE];
    for (size_t index = 0; fen_simplify(text, index, simpler);)
        index += !try_text(session, failing, defect, simpler);
    return true;
}

static bool captures_king(const arb_position *position, const char *move) {
    const arb_square king = arb_king_square(position, arb_opponent(arb_turn(position)));
    return king != ARB_NO_SQUARE && strstr(move + 1, square_name(king));
}

static const char *harm_of(const arb_position *position, FenDefect defect, const char *move) {
    if (defect_info(defect)->gravity == GRAVITY_ILLEGAL)
        return captures_king(position, move) ? "which captures the king" : NULL;
    const bool is_right = defect <= DEFECT_RIGHT_WITHOUT_KING;
    arb_position mended = *position;
    if (is_right)
        memset(mended.castling, ARB_NO_SQUARE, sizeof mended.castling);
    else
        mended.en_passant = ARB_NO_SQUARE;
    arb_state state;
    arb_move_list legal;
    if (!arb_load(&state, arb_mailbox(), &mended, NULL))
        return NULL;
    arb_legal_moves(&state, &legal);
    if (listed_move(&mended, &legal, move) != ARB_NO_MOVE)
        return NULL;
    return !is_right                             ? "en passant where no pawn has just passed"
           : defect == DEFECT_RIGHT_WITHOUT_ROOK ? "castling without a rook"
                                                 : "castling with a king that has moved";
}

/* The answer is not judged, since the reference has no moves for such a position. */
void find_harm(const Session *session, const FailingCase *failing, char harm[HARM_SIZE]) {
    Question question = {ASK_MOVES, .depth = 1, .timeout = session->subject->spec.timeout};
    arb_position *position = &question.test_case.start;
    const FenDefect defect = fen_defect(failing->question.text, position);
    if (failing->mismatch.kind != MISMATCH_ACCEPTED || defect == DEFECT_NONE ||
        (defect_info(defect)->gravity != GRAVITY_ILLEGAL &&
         defect_info(defect)->gravity != GRAVITY_STRAY))
        return;
    Answer answer;
    subject_ask(session->subject, &question, &answer);
    if (answer.reply == REPLY_OK && defect_info(defect)->gravity == GRAVITY_ILLEGAL)
        snprintf(harm, HARM_SIZE, "it then plays on, with %zu moves", answer.listed_count);
    if (answer.reply == REPLY_THREW || answer.reply == REPLY_CRASHED)
        snprintf(harm, HARM_SIZE, "asked for the moves, it then fails (%s)", answer.failure);
    for (size_t i = 0; answer.reply == REPLY_OK && i < answer.listed_count; i++) {
        const char *words = harm_of(position, defect, answer.listed[i].text);
        if (words)
            snprintf(harm, HARM_SIZE, "it then allows %s, %s", answer.listed[i].text, words);
    }
}
