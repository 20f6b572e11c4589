/* Further questions that merge the symptoms of one fault. */
#include "harness/explain/experiments.h"
#include "harness/judge/choices.h"

#include "harness/explain/input.h"
#include <string.h>

enum { MOST_PLIES_CHECKED = 8 };

/* Makes `question` the failing case's, if it shows `mismatch`. */
static bool adopt(const Session *session, FailingCase *failing, const Question *question,
                  const Mismatch *mismatch, bool takes_leader) {
    Response response;
    const Mismatch *shown =
        must_give_up(session) ? NULL : same_mismatch(ask(session, question, &response), mismatch);
    if (!shown || is_excused(&session->excuse, question, shown))
        return false;
    failing->mismatch = *(takes_leader ? leading_mismatch(&response.judgement, shown) : shown);
    question_copy(&failing->question, question);
    return true;
}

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
                  adopt(session, failing, &question, &mismatch, false);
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

static bool rule_on_extra(const Scene *scene, const Mismatch *mismatch, Attempt *attempt,
                          Ruling *ruling) {
    if (mismatch->kind != MISMATCH_EXTRA ||
        !attempt_read(scene->position, mismatch->focus, attempt))
        return false;
    *ruling = ruling_of(scene, *attempt);
    return feature_has(ruling->feature, TRAIT_EXPOSES_KING);
}

/* If king moves ignore the same attacker, report that simpler fault. */
static bool find_plainer_move(const Session *session, FailingCase *failing, const Scene *scene,
                              Ruling ruling) {
    Response response;
    const Judgement *judgement = ask(session, &failing->question, &response);
    for (size_t i = 0; i < judgement->count; i++) {
        Attempt attempt;
        Ruling other;
        if (rule_on_extra(scene, &judgement->mismatches[i], &attempt, &other) &&
            other.culprit == ruling.culprit && feature_says_more(ruling.feature, other.feature) &&
            (other.feature == ILLEGAL_KING_INTO_ATTACK || other.feature == ILLEGAL_IGNORES_CHECK ||
             other.feature == ILLEGAL_LEAVES_PIN)) {
            failing->mismatch = judgement->mismatches[i];
            return true;
        }
    }
    return false;
}

/* Puts `piece` wherever it makes the attempt one of that feature, and asks there. */
static bool try_culprit(const Session *session, FailingCase *failing, const arb_position *stage,
                        Attempt attempt, Feature feature, arb_piece piece) {
    Question question = failing->question;
    Mismatch mismatch = failing->mismatch;
    if (*mismatch.focus)
        attempt_write(stage, attempt, mismatch.focus);
    arb_position *changed = &question.test_case.start;
    const arb_color them = arb_opponent(arb_turn(stage));
    for (int choice = 0; choice < 64 * 4; choice++) {
        const arb_square square = (arb_square)(choice % 64);
        const arb_square corner = (arb_square)(choice / 64 % 2 * 7 + choice / 128 * 56);
        *changed = *stage;
        if (changed->board[square])
            continue;
        changed->board[square] = piece;
        if (arb_king_square(changed, them) == ARB_NO_SQUARE && !changed->board[corner])
            changed->board[corner] = arb_piece_of(them, ARB_KING);
        if (!arb_validate(changed, NULL))
            continue;
        const Scene scene = scene_of(changed);
        const Ruling ruling = ruling_of(&scene, attempt);
        if (ruling.feature == feature && (!piece || ruling.culprit == square) &&
            arb_is_ordinary(changed, NULL))
            return adopt(session, failing, &question, &mismatch, false);
    }
    return false;
}

/* If standard castling goes wrong in the same way, the fault is not one of Chess960. */
static bool try_standard_castling(const Session *session, FailingCase *failing, const Scene *scene,
                                  Ruling ruling) {
    const arb_piece culprit = ruling.culprit == ARB_NO_SQUARE
                                  ? (arb_piece)ARB_NO_PIECE
                                  : scene->position->board[ruling.culprit];
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
        const Attempt attempt = {home_square(scene->us, 4),
                                 home_square(scene->us, wing == ARB_KINGSIDE ? 7 : 0), ARB_NO_TYPE,
                                 true};
        arb_position stage = arb_empty_position();
        stage.turn = (uint8_t)scene->us;
        stage.board[attempt.from] = arb_piece_of(scene->us, ARB_KING);
        stage.board[attempt.to] = arb_piece_of(scene->us, ARB_ROOK);
        stage.castling[scene->us][wing] = attempt.to;
        /* A king that does not move castles out of and into check at once. */
        if (try_culprit(session, failing, &stage, attempt, ruling.feature, culprit) ||
            (ruling.feature == ILLEGAL_CASTLING_OUT_OF_CHECK &&
             try_culprit(session, failing, &stage, attempt, ILLEGAL_CASTLING_INTO_CHECK,
                         culprit)) ||
            (ruling.feature == ILLEGAL_CASTLING_INTO_CHECK &&
             try_culprit(session, failing, &stage, attempt, ILLEGAL_CASTLING_OUT_OF_CHECK,
                         culprit)))
            return true;
    }
    return false;
}

/* If a rook in the attacker's place shows the fault too, the kind of attacker does not matter. */
static bool try_rook_as_attacker(const Session *session, FailingCase *failing, const Scene *scene,
                                 Attempt attempt, Ruling ruling) {
    const arb_piece_type type = type_on(scene->position, ruling.culprit);
    arb_position stage = *scene->position;
    remove_piece(&stage, ruling.culprit);
    return !is_slider(type) && try_culprit(session, failing, &stage, attempt, ruling.feature,
                                           arb_piece_of(scene->them, ARB_ROOK));
}

static bool simplify_setting(const Session *session, FailingCase *failing) {
    const arb_position position = failing->question.test_case.start;
    const Scene scene = scene_of(&position);
    const Cause cause = settled_cause(session, &failing->question, &failing->mismatch);
    const Attempt attempt = cause.attempt;
    const Ruling ruling = cause.ruling;
    if (failing->question.test_case.length > 0 || !session->subject->loads_fen ||
        cause.feature == NO_FEATURE || failing->mismatch.kind == MISMATCH_DUPLICATE ||
        *failing->question.text)
        return false;
    if (position.chess960 && attempt.castles)
        return try_standard_castling(session, failing, &scene, ruling);
    return feature_has(ruling.feature, TRAIT_EXPOSES_KING) &&
           (find_plainer_move(session, failing, &scene, ruling) ||
            try_rook_as_attacker(session, failing, &scene, attempt, ruling));
}

void find_root(const Session *session, FailingCase *failing) {
    for (int round = 0;
         round < 5 &&
         (ask_more_simply(session, failing) || find_unlisted_move(session, failing) ||
          find_unplayed_move(session, failing) || find_claimed_position(session, failing) ||
          find_own_spelling(session, failing) || simplify_setting(session, failing));
         round++)
        shrink_failing_case(session, failing);
}
