#include "harness/rules/ruling.h"

#include <stdlib.h>

Scene scene_of(const arb_position *position) {
    Scene scene = {.position = position, .us = arb_turn(position)};
    scene.them = arb_opponent(scene.us);
    scene.king = arb_king_square(position, scene.us);
    scene.checker_count = find_attackers(position, scene.king, scene.them, scene.checkers);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const arb_square shield = first_piece_from(position, scene.king, direction);
        const bool is_ours = color_is_on(position, shield, scene.us);
        scene.pinners[direction] =
            is_ours ? pinner_of(position, shield) : (arb_square)ARB_NO_SQUARE;
        scene.pinned[direction] =
            scene.pinners[direction] == ARB_NO_SQUARE ? (arb_square)ARB_NO_SQUARE : shield;
    }
    return scene;
}

static Ruling because(Feature feature, arb_square culprit, arb_square square) {
    return (Ruling){feature, culprit, square};
}

static Ruling plainly(Feature feature) {
    return because(feature, ARB_NO_SQUARE, ARB_NO_SQUARE);
}

static bool lies_between(arb_square square, arb_square one, arb_square other) {
    const int direction = direction_from(one, square);
    return direction != NO_DIRECTION && direction == direction_from(square, other);
}

static arb_square pinner_in(const Scene *scene, arb_square square) {
    const int direction = direction_from(scene->king, square);
    return direction != NO_DIRECTION && scene->pinned[direction] == square
               ? scene->pinners[direction]
               : (arb_square)ARB_NO_SQUARE;
}

/* 3.9.2, for a move that takes no piece off the board but on its target. */
static Ruling with_king_safety(const Scene *scene, Attempt attempt, Feature if_safe) {
    const arb_square pinner = pinner_in(scene, attempt.from);
    size_t answered = 0;
    arb_square unanswered = ARB_NO_SQUARE;
    for (size_t i = 0; i < scene->checker_count; i++) {
        const arb_square checker = scene->checkers[i];
        if (attempt.to == checker || lies_between(attempt.to, scene->king, checker))
            answered++;
        else
            unanswered = checker;
    }
    if (unanswered != ARB_NO_SQUARE)
        return because(answered ? ILLEGAL_IGNORES_DOUBLE_CHECK : ILLEGAL_IGNORES_CHECK, unanswered,
                       scene->king);
    if (pinner != ARB_NO_SQUARE) {
        const bool stays =
            direction_from(scene->king, attempt.to) == direction_from(scene->king, attempt.from);
        return because(stays ? LEGAL_ALONG_PIN : ILLEGAL_LEAVES_PIN, pinner, scene->king);
    }
    if (answered)
        return because(attempt.to == scene->checkers[0] ? LEGAL_CAPTURE_CHECKER : LEGAL_BLOCK,
                       scene->checkers[0], scene->king);
    return plainly(if_safe);
}

static arb_position after_moving(const arb_position *position, arb_square from, arb_square to) {
    arb_position after = *position;
    after.board[from] = ARB_NO_PIECE;
    after.board[to] = position->board[from];
    return after;
}

static Ruling rule_on_en_passant(const Scene *scene, Attempt attempt, arb_square victim) {
    arb_position after = after_moving(scene->position, attempt.from, attempt.to);
    after.board[victim] = ARB_NO_PIECE;
    const arb_square attacker = first_attacker(&after, scene->king, scene->them);
    if (attacker != ARB_NO_SQUARE) {
        const bool checked_before = scene->checker_count && scene->checkers[0] == attacker;
        return because(checked_before ? ILLEGAL_EN_PASSANT_IN_CHECK
                                      : ILLEGAL_EN_PASSANT_EXPOSES_KING,
                       attacker, scene->king);
    }
    if (scene->checker_count)
        return because(LEGAL_EN_PASSANT_EVASION, scene->checkers[0], scene->king);
    const arb_square pinner = pinner_in(scene, attempt.from);
    return because(pinner == ARB_NO_SQUARE ? LEGAL_EN_PASSANT : LEGAL_EN_PASSANT_ALONG_PIN, pinner,
                   scene->king);
}

static Ruling rule_on_pawn_path(const Scene *scene, Attempt attempt) {
    const arb_position *position = scene->position;
    const int files = abs(arb_file_of(attempt.to) - arb_file_of(attempt.from));
    const int ranks = rank_for(scene->us, attempt.to) - rank_for(scene->us, attempt.from);
    const arb_square ahead = square_offset(attempt.from, 0, pawn_advance(scene->us));
    if (files == 0 && ranks == 1)
        return position->board[ahead] ? because(ILLEGAL_PAWN_BLOCKED, ahead, ARB_NO_SQUARE)
                                      : plainly(LEGAL_PAWN_STEP);
    if (files == 0 && ranks == 2) {
        const arb_square obstacle = position->board[ahead] ? ahead : attempt.to;
        if (rank_for(scene->us, attempt.from) != 2)
            return plainly(ILLEGAL_LATE_DOUBLE_STEP);
        return position->board[obstacle]
                   ? because(ILLEGAL_DOUBLE_STEP_BLOCKED, obstacle, ARB_NO_SQUARE)
                   : plainly(LEGAL_DOUBLE_STEP);
    }
    if (files == 1 && ranks == 1 && position->board[attempt.to])
        return color_is_on(position, attempt.to, scene->us)
                   ? because(ILLEGAL_OWN_PIECE, attempt.to, ARB_NO_SQUARE)
                   : plainly(LEGAL_PAWN_CAPTURE);
    const arb_square beside = arb_square_at(arb_file_of(attempt.to), arb_rank_of(attempt.from));
    if (files == 1 && ranks == 1 && attempt.to == position->en_passant)
        return rule_on_en_passant(scene, attempt, beside);
    const bool looks_like_en_passant =
        attempt.to == position->en_passant ||
        (files == 1 && ranks == 1 && piece_is_on(position, beside, scene->them, ARB_PAWN));
    return plainly(looks_like_en_passant ? ILLEGAL_EN_PASSANT_NOT_OPEN : ILLEGAL_PAWN);
}

static Ruling rule_on_pawn(const Scene *scene, Attempt attempt) {
    const Ruling path = rule_on_pawn_path(scene, attempt);
    if (!feature_is_legal(path.feature))
        return path;
    const bool promotes = rank_for(scene->us, attempt.to) == 8;
    if (promotes && !attempt.promotion)
        return plainly(ILLEGAL_NO_PROMOTION);
    if (attempt.promotion &&
        (!promotes || attempt.promotion == ARB_PAWN || attempt.promotion == ARB_KING))
        return plainly(ILLEGAL_PROMOTION);
    if (feature_has(path.feature, TRAIT_EN_PASSANT))
        return path;
    return with_king_safety(scene, attempt, promotes ? LEGAL_PROMOTION : path.feature);
}

static Ruling rule_on_king_step(const Scene *scene, Attempt attempt) {
    const arb_position *position = scene->position;
    const arb_position after = after_moving(position, attempt.from, attempt.to);
    const arb_square attacker = first_attacker(&after, attempt.to, scene->them);
    if (attacker == ARB_NO_SQUARE)
        return scene->checker_count ? because(LEGAL_KING_EVASION, scene->checkers[0], scene->king)
                                    : plainly(LEGAL_KING);
    Feature feature = ILLEGAL_KING_INTO_ATTACK;
    if (pinner_of(&after, attacker) != ARB_NO_SQUARE ||
        pinner_of(position, attacker) != ARB_NO_SQUARE)
        feature = ILLEGAL_KING_INTO_PINNED_ATTACK;
    else if (position->board[attempt.to])
        feature = ILLEGAL_KING_TAKES_DEFENDED;
    else if (lies_between(attempt.from, attacker, attempt.to))
        feature = ILLEGAL_KING_ALONG_CHECK;

    return because(feature, attacker, attempt.to);
}

/* The first square from `from` to `to` along a rank that holds neither castling piece. */
static arb_square obstacle_between(const Scene *scene, Attempt attempt, int from, int to) {
    for (int square = from < to ? from : to; square <= (from < to ? to : from); square++)
        if (scene->position->board[square] && square != attempt.from && square != attempt.to)
            return (arb_square)square;
    return ARB_NO_SQUARE;
}

/* The first attacked square after `from` and before `to`, as a ruling with that feature. */
static Ruling attack_between(const Scene *scene, int from, int to, Feature feature) {
    for (int square = (from < to ? from : to) + 1; square < (from < to ? to : from); square++) {
        const arb_square attacker =
            first_attacker(scene->position, (arb_square)square, scene->them);
        if (attacker != ARB_NO_SQUARE)
            return because(feature, attacker, (arb_square)square);
    }
    return plainly(LEGAL_CASTLING);
}

static Ruling rule_on_castling(const Scene *scene, Attempt attempt) {
    const arb_position *position = scene->position;
    const arb_wing wing = attempt.to > attempt.from ? ARB_KINGSIDE : ARB_QUEENSIDE;
    if (position->castling[scene->us][wing] != attempt.to)
        return plainly(ILLEGAL_CASTLING_NO_RIGHT);
    const arb_square king_to = home_square(scene->us, wing == ARB_KINGSIDE ? 6 : 2);
    const arb_square rook_to = home_square(scene->us, wing == ARB_KINGSIDE ? 5 : 3);
    arb_square obstacle = obstacle_between(scene, attempt, attempt.from, king_to);
    if (obstacle == ARB_NO_SQUARE)
        obstacle = obstacle_between(scene, attempt, attempt.to, rook_to);
    if (obstacle != ARB_NO_SQUARE)
        return because(ILLEGAL_CASTLING_BLOCKED, obstacle, ARB_NO_SQUARE);
    if (scene->checker_count)
        return because(ILLEGAL_CASTLING_OUT_OF_CHECK, scene->checkers[0], scene->king);
    const Ruling path =
        attack_between(scene, attempt.from, king_to, ILLEGAL_CASTLING_THROUGH_CHECK);
    if (path.feature != LEGAL_CASTLING)
        return path;

    arb_position after = *position;
    after.board[attempt.from] = after.board[attempt.to] = ARB_NO_PIECE;
    after.board[rook_to] = position->board[attempt.to];
    arb_square attacker = first_attacker(&after, king_to, scene->them);
    if (attacker != ARB_NO_SQUARE)
        return because(ILLEGAL_CASTLING_INTO_CHECK, attacker, king_to);
    attacker = first_attacker(position, attempt.to, scene->them);
    if (attacker != ARB_NO_SQUARE)
        return because(LEGAL_CASTLING_ROOK_ATTACKED, attacker, attempt.to);
    return attack_between(scene, attempt.to, rook_to, LEGAL_CASTLING_ROOK_PATH_ATTACKED);
}

static bool has_shape(arb_piece_type type, Attempt attempt) {
    const int files = abs(arb_file_of(attempt.to) - arb_file_of(attempt.from));
    const int ranks = abs(arb_rank_of(attempt.to) - arb_rank_of(attempt.from));
    const int direction = direction_from(attempt.from, attempt.to);
    if (type == ARB_KNIGHT)
        return files * ranks == 2;
    if (type == ARB_KING)
        return files <= 1 && ranks <= 1;
    return direction != NO_DIRECTION && slides_along(type, direction);
}

Ruling ruling_of(const Scene *scene, Attempt attempt) {
    const arb_position *position = scene->position;
    const arb_piece_type type = type_on(position, attempt.from);
    if (attempt.castles)
        return rule_on_castling(scene, attempt);
    if (attempt.from == attempt.to)
        return plainly(ILLEGAL_NOTATION);
    if (!color_is_on(position, attempt.from, scene->us))
        return plainly(type ? ILLEGAL_OUT_OF_TURN : ILLEGAL_NO_PIECE);
    if (type == ARB_PAWN)
        return rule_on_pawn(scene, attempt);
    if (attempt.promotion)
        return plainly(ILLEGAL_PROMOTION);
    if (!has_shape(type, attempt))
        return plainly(feature_of_piece(type, false));
    if (type != ARB_KNIGHT) {
        const int direction = direction_from(attempt.from, attempt.to);
        for (arb_square square = square_step(attempt.from, direction); square != attempt.to;
             square = square_step(square, direction))
            if (position->board[square])
                return because(ILLEGAL_JUMP, square, ARB_NO_SQUARE);
    }
    if (color_is_on(position, attempt.to, scene->us))
        return because(ILLEGAL_OWN_PIECE, attempt.to, ARB_NO_SQUARE);
    if (type == ARB_KING)
        return rule_on_king_step(scene, attempt);
    return with_king_safety(scene, attempt, feature_of_piece(type, true));
}

void ruling_explain(const Scene *scene, Attempt attempt, Ruling ruling, Text *text) {
    if (ruling.culprit == ARB_NO_SQUARE)
        return;
    const char *culprit = piece_name(type_on(scene->position, ruling.culprit));
    const char *where = square_name(ruling.culprit);
    if (ruling.square == ARB_NO_SQUARE)
        text_printf(text, "the %s on %s is in the way", culprit, where);
    else if (ruling.feature == ILLEGAL_EN_PASSANT_EXPOSES_KING)
        text_printf(text, "the capture opens the line from the %s on %s to the king", culprit,
                    where);
    else if (ruling.culprit == pinner_in(scene, attempt.from))
        text_printf(text, "the %s on %s is pinned by the %s on %s",
                    piece_name(type_on(scene->position, attempt.from)), square_name(attempt.from),
                    culprit, where);
    else if (ruling.feature == ILLEGAL_CASTLING_INTO_CHECK &&
             arb_rank_of(ruling.culprit) == arb_rank_of(scene->king))
        text_printf(text, "once the rook has moved, the %s on %s gives check", culprit, where);
    else if (ruling.square == scene->king)
        text_printf(text, "the king is in check from the %s on %s", culprit, where);
    else
        text_printf(text, "%s is attacked by the %s on %s%s", square_name(ruling.square), culprit,
                    where, feature_is_legal(ruling.feature) ? ", which does not bar castling" : "");
}
