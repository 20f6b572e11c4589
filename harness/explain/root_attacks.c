/* One wrong attack shows in pins, checks, castling and king moves alike. Its root is the attacker's
 * own move, if that is wrong too, and otherwise a king's step onto the square. */
#include "harness/explain/trials.h"

enum { MOST_PIECES = 9 };

/* Puts each king that the position lacks where the move is simply legal, or simply impossible. */
static bool place_kings(arb_position *position, Attempt attempt, bool is_legal) {
    const arb_position bare = *position;
    for (int choice = 0; choice < REFUGES * REFUGES; choice++) {
        const arb_square squares[] = {refuges[REFUGES - 1 - choice % REFUGES],
                                      refuges[REFUGES - 1 - choice / REFUGES]};
        *position = bare;
        for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
            if (arb_king_square(&bare, color) == ARB_NO_SQUARE && squares[color] != attempt.to &&
                !position->board[squares[color]])
                position->board[squares[color]] = arb_piece_of(color, ARB_KING);
        if (!is_fit_to_ask(position) || scene_of(position).checker_count ||
            type_on(position, first_attacker(position, attempt.to,
                                             arb_opponent(arb_turn(position)))) == ARB_KING)
            continue;
        const Feature feature = feature_in(position, attempt);
        if (is_legal ? feature_has(feature, TRAIT_UNHINDERED)
                     : feature == ILLEGAL_JUMP || feature_has(feature, TRAIT_NO_SUCH_MOVE))
            return true;
    }
    return false;
}

/* Attacks are often found from the attacked square outward, so the move is tried both ways. */
static bool try_reach(const Session *session, FailingCase *failing, const arb_position *stage,
                      arb_square attacker, arb_square target, bool is_attacked) {
    const arb_piece_type type = type_on(stage, attacker);
    const arb_color us = arb_turn(stage), them = arb_opponent(us);
    for (int is_reversed = 0; is_reversed <= 1; is_reversed++) {
        const arb_color mover = is_reversed && type == ARB_PAWN ? us : them;
        Attempt attempt = {.from = is_reversed ? target : attacker,
                           .to = is_reversed ? attacker : target};
        arb_position position = *stage;
        position.turn = (uint8_t)mover;
        position.board[arb_king_square(stage, them)] = ARB_NO_PIECE;
        position.board[attempt.from] = arb_piece_of(mover, type);
        position.board[attempt.to] =
            type == ARB_PAWN ? arb_piece_of(arb_opponent(mover), ARB_KNIGHT) : ARB_NO_PIECE;
        if (type == ARB_PAWN && rank_for(mover, attempt.to) == 8)
            attempt.promotion = ARB_QUEEN;
        if (place_kings(&position, attempt, is_attacked) &&
            adopt_move(session, failing, &position, attempt))
            return true;
    }
    return false;
}

static bool try_king_step(const Session *session, FailingCase *failing, const arb_position *stage,
                          arb_square target, Feature feature) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Attempt step = {.from = square_step(target, direction), .to = target};
        if (step.from == ARB_NO_SQUARE || stage->board[step.from])
            continue;
        arb_position position = *stage;
        position.board[step.from] = arb_piece_of(arb_turn(stage), ARB_KING);
        if (make_fit_to_ask(&position) && feature_in(&position, step) == feature)
            return adopt_move(session, failing, &position, step);
    }
    return false;
}

/* The board on which the king's safety is judged, without that king. */
static arb_position stage_after(const arb_position *position, Attempt attempt) {
    const arb_color us = arb_turn(position);
    arb_position stage = arb_empty_position();
    stage.turn = position->turn;
    for (arb_square square = 0; square < 64; square++)
        stage.board[square] = position->board[square];
    if (attempt.to == position->en_passant && type_on(position, attempt.from) == ARB_PAWN)
        stage.board[square_offset(attempt.to, 0, -pawn_advance(us))] = ARB_NO_PIECE;
    stage.board[attempt.to] = attempt.promotion
                                  ? arb_piece_of(us, (arb_piece_type)attempt.promotion)
                                  : position->board[attempt.from];
    stage.board[attempt.from] = ARB_NO_PIECE;
    stage.board[arb_king_square(&stage, us)] = ARB_NO_PIECE;
    return stage;
}

static bool find_imagined_attack(const Session *session, FailingCase *failing,
                                 const arb_position *stage, arb_square target, bool is_step) {
    for (arb_square square = 0; square < 64; square++)
        if (color_is_on(stage, square, arb_opponent(arb_turn(stage))) &&
            try_reach(session, failing, stage, square, target, false))
            return true;
    return !is_step && try_king_step(session, failing, stage, target, LEGAL_KING);
}

bool find_wrong_attack(const Session *session, FailingCase *failing, const Cause *cause) {
    const arb_position position = failing->question.test_case.start;
    const Attempt attempt = cause->attempt;
    const Ruling ruling = cause->ruling;
    const bool is_overlooked = feature_has(ruling.feature, TRAIT_EXPOSES_KING);
    const bool is_en_passant =
        ruling.feature == ILLEGAL_EN_PASSANT_NOT_OPEN && attempt.to == position.en_passant;
    if (!can_try_moves(session, failing, cause) || count_pieces(&position) > MOST_PIECES ||
        !(is_overlooked || is_en_passant || feature_is_legal(ruling.feature)))
        return false;
    arb_position stage = stage_after(&position, attempt);
    /* The capturers are often found as if an enemy pawn on that square were to capture them. */
    if (is_en_passant) {
        stage.board[attempt.to] = arb_piece_of(arb_opponent(arb_turn(&stage)), ARB_PAWN);
        return try_reach(session, failing, &stage, attempt.to, attempt.from, false);
    }
    if (is_overlooked)
        return try_reach(session, failing, &stage, ruling.culprit, ruling.square, true) ||
               (ruling.feature != ILLEGAL_KING_INTO_ATTACK &&
                try_king_step(session, failing, &stage, ruling.square, ILLEGAL_KING_INTO_ATTACK));
    const arb_square king = arb_king_square(&position, arb_turn(&position));
    if (!attempt.castles)
        return find_imagined_attack(session, failing, &stage,
                                    attempt.from == king ? attempt.to : king,
                                    ruling.feature == LEGAL_KING && !position.board[attempt.to]);
    const arb_square end = home_square(arb_turn(&position), attempt.to > king ? 6 : 2);
    const arb_square first = king < end ? king : end, last = king < end ? end : king;
    for (arb_square square = first; square <= last; square++)
        if (find_imagined_attack(session, failing, &stage, square, false))
            return true;
    return false;
}
