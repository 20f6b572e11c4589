/* A library works out mate, SAN, its FEN and much else from its legal moves, and by playing them.
 * If those are wrong in a way that accounts for an answer, they are its root. */
#include "harness/explain/trials.h"
#include "harness/questions/position.h"
#include "harness/questions/view.h"

#include <string.h>

enum { MOST_PLIES = 12, MOST_UNDOS = 200 };

/* What a wrong move must be like to account for the answer. */
typedef struct {
    unsigned traits;
    arb_square target;
    bool decides_ending; /* it makes the difference between some legal moves and none */
} Bearing;

static bool adopt_wrong_move(const Session *session, FailingCase *failing,
                             const arb_position *position, Bearing bearing) {
    Question question = {.test_case = {.start = *position}};
    Response response;
    if (must_give_up(session) || !is_fit_to_ask(position) || !aim_at_moves(session, &question))
        return false;
    const Judgement *judgement = ask(session, &question, &response);
    const bool has_ended = reference_count(session, &question.test_case, 1) == 0;
    for (size_t i = 0; i < judgement->count; i++) {
        const Mismatch *mismatch = &judgement->mismatches[i];
        Attempt attempt;
        if (mismatch_is_listed(mismatch->kind) &&
            attempt_read(position, mismatch->focus, &attempt) &&
            (feature_has(feature_in(position, attempt), bearing.traits) ||
             attempt.to == bearing.target ||
             (bearing.decides_ending && (has_ended || mismatch->lists_nothing))))
            return adopt(session, failing, &question, mismatch, true);
    }
    return false;
}

static arb_position position_with_move(const Session *session, const Case *test_case,
                                       arb_move move) {
    arb_state state;
    arb_position position;
    case_state_at(test_case, test_case->length, session->reference, &state);
    arb_play(&state, move, &state);
    arb_store(&state, &position);
    return position;
}

static void list_moves(const Session *session, const Case *test_case, arb_move_list *legal) {
    arb_state state;
    case_state_at(test_case, test_case->length, session->reference, &state);
    arb_legal_moves(&state, legal);
}

/* A mark of mate, and a claim with a move, are about the position after that move. */
static bool find_wrong_ending(const Session *session, FailingCase *failing, Attempt written) {
    const Case *witness = &failing->question.test_case;
    const bool is_claim = status_named(failing->mismatch.focus) == STATUS_CAN_CLAIM_FIFTY_MOVES;
    arb_move_list legal;
    list_moves(session, witness, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        const arb_position next = position_with_move(session, witness, legal.moves[i]);
        if ((is_claim || same_attempt(attempt_of_move(legal.moves[i]), written)) &&
            adopt_wrong_move(session, failing, &next, (Bearing){0, ARB_NO_SQUARE, true}))
            return true;
    }
    return false;
}

static bool has_field(const Mismatch *mismatch, FenField field) {
    return mismatch->kind == MISMATCH_FIELD && strcmp(mismatch->focus, fen_fields[field].name) == 0;
}

bool find_wrong_moves(const Session *session, FailingCase *failing, const Cause *cause) {
    const Case *witness = &failing->question.test_case;
    const Mismatch *mismatch = &failing->mismatch;
    const bool is_derived = cause->kind == KIND_SAN || cause->kind == KIND_STATUS ||
                            mismatch->kind == MISMATCH_DIFFERS ||
                            has_field(mismatch, FIELD_EN_PASSANT) ||
                            (has_field(mismatch, FIELD_RIGHTS) && witness->length == 0);
    if (!is_derived || !session->subject->loads_fen || witness->length > MOST_PLIES ||
        failing->question.has_earlier)
        return false;
    arb_position end = case_end(witness);
    if (has_field(mismatch, FIELD_RIGHTS)) {
        for (arb_square square = 0; square < 64; square++)
            if (type_on(&end, square) != ARB_KING &&
                (type_on(&end, square) != ARB_ROOK || arb_rank_of(square) % 7 != 0))
                remove_piece(&end, square);
        const arb_position start = end;
        end.turn = (uint8_t)arb_opponent(arb_turn(&start));
        const Bearing castling = {TRAIT_CASTLING, ARB_NO_SQUARE, false};
        return adopt_wrong_move(session, failing, &start, castling) ||
               adopt_wrong_move(session, failing, &end, castling);
    }
    /* Whether an en passant square counts depends on whether the capture is legal. */
    for (size_t ply = 0; ply <= witness->length; ply++) {
        const arb_position position = case_position_at(witness, ply);
        if (position.en_passant != ARB_NO_SQUARE &&
            adopt_wrong_move(session, failing, &position,
                             (Bearing){TRAIT_EN_PASSANT, ARB_NO_SQUARE, false}))
            return true;
    }
    Attempt written = {ARB_NO_SQUARE, ARB_NO_SQUARE, ARB_NO_TYPE, false};
    if (cause->kind == KIND_SAN)
        attempt_read(&end, mismatch->focus, &written);
    return mismatch->kind != MISMATCH_FIELD &&
           (adopt_wrong_move(session, failing, &end, (Bearing){0, written.to, true}) ||
            find_wrong_ending(session, failing, written));
}

/* If loading leaves the en passant square out of the key, every route to it seems to differ. */
bool find_blind_key(const Session *session, FailingCase *failing, const Cause *cause) {
    const Case *witness = &failing->question.test_case;
    const char *focus = failing->mismatch.focus;
    if (cause->kind == KIND_KEY ? strcmp(focus, "route") != 0 : strcmp(focus, "key") != 0)
        return false;
    for (size_t ply = 0; ply <= witness->length && ply <= MOST_PLIES; ply++) {
        Question question = {ASK_KEY, {.start = case_position_at(witness, ply)}, .depth = 1};
        Case without = question.test_case;
        without.start.en_passant = ARB_NO_SQUARE;
        case_fen(&without, question.text);
        if (arb_en_passant_shown(&question.test_case.start, ARB_EP_LEGAL) != ARB_NO_SQUARE &&
            adopt(session, failing, &question,
                  &(Mismatch){.kind = MISMATCH_DIFFERS, .focus = "collision"}, false))
            return true;
    }
    return false;
}

/* A copy that differs from the first moment differs in every way later. */
bool find_wrong_copy(const Session *session, FailingCase *failing, const Cause *cause) {
    (void)cause;
    if (failing->question.topic != ASK_COPY || !*failing->question.text)
        return false;
    Question question = {0};
    question_copy(&question, &failing->question);
    question.test_case.length -= plies_after_copy(&question);
    *question.text = '\0';
    Response response;
    const bool adopted = question_fits(&question) &&
                         ask(session, &question, &response)->count > 0 &&
                         adopt(session, failing, &question, response.judgement.mismatches, false);
    case_free(&question.test_case);
    return adopted;
}

/* Plays the move, and asks `topic`. */
static bool adopt_wrong_board(const Session *session, FailingCase *failing, const Case *test_case,
                              arb_move move, Topic topic) {
    Question question = {topic, .depth = 1};
    case_copy(&question.test_case, test_case);
    case_push(&question.test_case, move);
    Response response;
    const Judgement *judgement = ask(session, &question, &response);
    const Mismatch *first = judgement->mismatches;
    const bool adopted = judgement->count > 0 && first->kind == MISMATCH_FIELD &&
                         (has_field(first, FIELD_BOARD) || topic == ASK_UNDO ||
                          failing->mismatch.kind == MISMATCH_MISREAD) &&
                         !has_field(first, FIELD_CLOCK) && !has_field(first, FIELD_MOVE_NUMBER) &&
                         adopt(session, failing, &question, first, false);
    case_free(&question.test_case);
    return adopted;
}

/* A move that seems misread, or is wrongly said to check, may just be played wrongly. */
bool find_wrong_board(const Session *session, FailingCase *failing, const Cause *cause) {
    const Case *witness = &failing->question.test_case;
    const bool is_misread = failing->mismatch.kind == MISMATCH_MISREAD;
    if (!(is_misread || cause->kind == KIND_SAN || failing->question.topic == ASK_CHECKS) ||
        !session->subject->plays_moves || !subject_answers(session->subject, ASK_POSITION))
        return false;
    arb_move_list legal;
    list_moves(session, witness, &legal);
    for (size_t i = 0; i < legal.count; i++)
        if ((is_misread && cause->feature != NO_FEATURE
                 ? same_attempt(attempt_of_move(legal.moves[i]), cause->attempt)
                 : arb_kind_of(legal.moves[i]) != ARB_NORMAL) &&
            adopt_wrong_board(session, failing, witness, legal.moves[i], ASK_POSITION))
            return true;
    return false;
}

static bool try_undoing(const Session *session, FailingCase *failing, Case *line, unsigned depth,
                        int *undos_left) {
    arb_move_list legal;
    list_moves(session, line, &legal);
    bool adopted = false;
    for (size_t i = 0; i < legal.count && !adopted && *undos_left > 0; i++) {
        if (depth == 1) {
            --*undos_left;
            adopted = adopt_wrong_board(session, failing, line, legal.moves[i], ASK_UNDO);
            continue;
        }
        case_push(line, legal.moves[i]);
        adopted = try_undoing(session, failing, line, depth - 1, undos_left);
        line->length--;
    }
    return adopted;
}

/* If the subject takes moves back on request, that tells a wrong undo from a wrong cache. */
bool find_wrong_undo(const Session *session, FailingCase *failing, const Cause *cause) {
    if (cause->kind != KIND_COUNT || failing->question.depth < 2 ||
        !subject_answers(session->subject, ASK_UNDO))
        return false;
    Case line = {0};
    case_copy(&line, &failing->question.test_case);
    int undos_left = MOST_UNDOS;
    const bool adopted = try_undoing(session, failing, &line, 1, &undos_left) ||
                         try_undoing(session, failing, &line, 2, &undos_left);
    case_free(&line);
    return adopted;
}
