/* Neither Chess960 nor the kind of attacker is the cause, if the fault shows without them. */
#include "harness/explain/trials.h"
#include "harness/judge/choices.h"

/* Puts `piece` wherever it makes the attempt one of that feature, and asks there. */
static bool try_culprit(const Session *session, FailingCase *failing, const arb_position *stage,
                        Attempt attempt, Feature feature, arb_piece piece) {
    const arb_color them = arb_opponent(arb_turn(stage));
    for (int choice = 0; choice < 64 * 4; choice++) {
        const arb_square square = (arb_square)(choice % 64);
        const arb_square corner = (arb_square)(choice / 64 % 2 * 7 + choice / 128 * 56);
        arb_position changed = *stage;
        if (changed.board[square])
            continue;
        changed.board[square] = piece;
        if (arb_king_square(&changed, them) == ARB_NO_SQUARE && !changed.board[corner])
            changed.board[corner] = arb_piece_of(them, ARB_KING);
        if (!arb_validate(&changed, NULL))
            continue;
        const Scene scene = scene_of(&changed);
        const Ruling ruling = ruling_of(&scene, attempt);
        if (ruling.feature == feature && (!piece || ruling.culprit == square) &&
            arb_is_ordinary(&changed, NULL))
            return adopt_move(session, failing, &changed, attempt);
    }
    return false;
}

static bool try_castling(const Session *session, FailingCase *failing, arb_color us,
                         Feature feature, arb_piece culprit) {
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
        const Attempt attempt = {home_square(us, 4), home_square(us, wing == ARB_KINGSIDE ? 7 : 0),
                                 ARB_NO_TYPE, true};
        arb_position stage = arb_empty_position();
        stage.turn = (uint8_t)us;
        stage.board[attempt.from] = arb_piece_of(us, ARB_KING);
        stage.board[attempt.to] = arb_piece_of(us, ARB_ROOK);
        stage.castling[us][wing] = attempt.to;
        if (try_culprit(session, failing, &stage, attempt, feature, culprit))
            return true;
    }
    return false;
}

/* From `plies` on, each part of the moves is tried. */
static bool try_playing(const Session *session, FailingCase *failing, arb_wing wing,
                        const char *moves, size_t plies) {
    Question question = {.topic = failing->question.topic, .depth = 1};
    set_up_case(&question.test_case,
                wing == ARB_KINGSIDE ? "4k3/7p/8/8/8/8/8/4K2R w K - 0 1"
                                     : "4k3/7p/8/8/8/8/8/R3K3 w Q - 0 1",
                moves, arb_turn(&failing->question.test_case.start));
    const size_t length = question.test_case.length;
    Mismatch mismatch;
    bool adopted = false;
    for (; plies <= length && !adopted; plies++) {
        question.test_case.length = plies;
        adopted = is_misplayed(session, &question, &mismatch) &&
                  adopt(session, failing, &question, &mismatch, true);
    }
    case_free(&question.test_case);
    return adopted;
}

/* The witness starts with castling, or with a king's step that gives up the right. */
static bool try_playing_standard(const Session *session, FailingCase *failing, const Cause *cause) {
    static const char there_and_back[] = "Ke2 h6 Ke1 h5";
    const Case *witness = &failing->question.test_case;
    const arb_move first = witness->moves[0];
    if (failing->question.topic != ASK_MOVES && failing->question.topic != ASK_POSITION &&
        failing->question.topic != ASK_COUNT)
        return false;
    if (arb_kind_of(first) == ARB_CASTLING)
        return cause->flags & OF_PLAYER &&
               (arb_move_to(first) > arb_move_from(first)
                    ? try_playing(session, failing, ARB_KINGSIDE, "O-O h6", 1)
                    : try_playing(session, failing, ARB_QUEENSIDE, "O-O-O h6", 1));
    return type_on(&witness->start, arb_move_from(first)) == ARB_KING &&
           has_rights(&witness->start, arb_turn(&witness->start)) &&
           (try_playing(session, failing, ARB_KINGSIDE, there_and_back, 4) ||
            try_playing(session, failing, ARB_QUEENSIDE, there_and_back, 4));
}

bool find_standard_castling(const Session *session, FailingCase *failing, const Cause *cause) {
    const Case *witness = &failing->question.test_case;
    if (!witness->start.chess960 || only_searches(session->subject))
        return false;
    if (witness->length > 0)
        return try_playing_standard(session, failing, cause);
    if (!can_try_moves(session, failing, cause) || !cause->attempt.castles)
        return false;
    const Feature feature = cause->ruling.feature;
    const arb_color us = arb_turn(&witness->start);
    const arb_piece culprit = cause->ruling.culprit == ARB_NO_SQUARE
                                  ? (arb_piece)ARB_NO_PIECE
                                  : witness->start.board[cause->ruling.culprit];
    /* A king that does not move castles out of and into check at once. */
    return try_castling(session, failing, us, feature, culprit) ||
           (feature == ILLEGAL_CASTLING_OUT_OF_CHECK &&
            try_castling(session, failing, us, ILLEGAL_CASTLING_INTO_CHECK, culprit)) ||
           (feature == ILLEGAL_CASTLING_INTO_CHECK &&
            try_castling(session, failing, us, ILLEGAL_CASTLING_OUT_OF_CHECK, culprit));
}

/* A rook takes the attacker's place. If castling overlooks only this kind of piece, one square of
 * the king's path stands for all three. */
bool find_plainer_attacker(const Session *session, FailingCase *failing, const Cause *cause) {
    const Ruling ruling = cause->ruling;
    arb_position stage = failing->question.test_case.start;
    if (!can_try_moves(session, failing, cause) ||
        !feature_has(ruling.feature, TRAIT_EXPOSES_KING) ||
        is_slider(type_on(&stage, ruling.culprit)))
        return false;
    const arb_color us = arb_turn(&stage);
    const arb_piece culprit = stage.board[ruling.culprit];
    const arb_piece rook = arb_piece_of(arb_opponent(us), ARB_ROOK);
    remove_piece(&stage, ruling.culprit);
    return try_culprit(session, failing, &stage, cause->attempt, ruling.feature, rook) ||
           (cause->attempt.castles &&
            (try_castling(session, failing, us, ruling.feature, rook) ||
             (ruling.feature != ILLEGAL_CASTLING_THROUGH_CHECK &&
              try_castling(session, failing, us, ILLEGAL_CASTLING_THROUGH_CHECK, culprit))));
}
