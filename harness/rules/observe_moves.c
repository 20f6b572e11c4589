/* The situations among the moves, legal and illegal, of one position. */
#include "harness/rules/observe.h"

#include <stdlib.h>

static void observe_en_passant(Observer *observer, Attempt attempt, Ruling ruling) {
    const Scene *scene = &observer->scene;
    const int lane = lane_of(attempt.from, attempt.to);
    const int sideways = lane % 2 == 0;
    const arb_piece_type culprit = type_on(scene->position, ruling.culprit);
    if (feature_is_legal(ruling.feature)) {
        see(observer, AT_EN_PASSANT, lane, observer->test_case->length > 0);
        if (++observer->en_passant_count == 2)
            see(observer, AT_EN_PASSANT_TWICE, arb_file_of(attempt.to) - 1, 0);
    }
    if (ruling.feature == LEGAL_EN_PASSANT_EVASION)
        see(observer, AT_EN_PASSANT_EVASION, lane, 0);
    else if (ruling.feature == LEGAL_EN_PASSANT_ALONG_PIN)
        see(observer, AT_EN_PASSANT_ALONG_PIN, sideways, culprit == ARB_QUEEN);
    else if (ruling.feature == ILLEGAL_EN_PASSANT_EXPOSES_KING)
        see(observer, AT_EN_PASSANT_EXPOSES, direction_from(scene->king, ruling.culprit),
            culprit == ARB_QUEEN);
    else if (ruling.feature == ILLEGAL_EN_PASSANT_IN_CHECK)
        see(observer, AT_EN_PASSANT_IN_CHECK, sideways, (int)culprit - ARB_BISHOP);
    else if (ruling.feature == ILLEGAL_EN_PASSANT_NOT_OPEN)
        see(observer, AT_EN_PASSANT_CLOSED, lane, 0);
}

static void observe_promotion(Observer *observer, Attempt attempt, Feature feature) {
    const int victim = (int)type_on(observer->scene.position, attempt.to);
    if (feature == LEGAL_ALONG_PIN || feature == ILLEGAL_LEAVES_PIN)
        see(observer, AT_PROMOTION_PINNED, feature == LEGAL_ALONG_PIN, 0);
    if (feature == LEGAL_BLOCK || feature == LEGAL_CAPTURE_CHECKER)
        see(observer, AT_PROMOTION_EVASION, victim != 0, 0);
    if (feature_is_legal(feature) && victim)
        see(observer, AT_PROMOTION_CAPTURE, lane_of(attempt.from, attempt.to), victim - ARB_KNIGHT);
    else if (feature_is_legal(feature))
        see(observer, AT_PROMOTION, arb_file_of(attempt.from), 0);
}

static bool is_seen_by_bishop(const Scene *scene, arb_square square) {
    for (int direction = NORTH_EAST; direction < DIRECTIONS; direction += 2)
        if (piece_is_on(scene->position, first_piece_from(scene->position, square, direction),
                        scene->us, ARB_BISHOP))
            return true;
    return false;
}

static void observe_pawn(Observer *observer, Attempt attempt, Ruling ruling) {
    const Scene *scene = &observer->scene;
    const int file = arb_file_of(attempt.from);
    const int victim = (int)type_on(scene->position, attempt.to);
    const int by_enemy = color_is_on(scene->position, ruling.culprit, scene->them);
    if (attempt.promotion)
        observe_promotion(observer, attempt, ruling.feature);
    switch (ruling.feature) {
    case LEGAL_PAWN_STEP:
        see(observer, AT_PAWN_STEP, file, rank_for(scene->us, attempt.from) - 2);
        break;
    case LEGAL_DOUBLE_STEP:
        see(observer, AT_DOUBLE_STEP, file, 0);
        break;
    case LEGAL_PAWN_CAPTURE:
        see(observer, AT_PAWN_CAPTURE, lane_of(attempt.from, attempt.to), victim - ARB_PAWN);
        if (file == 1 && is_seen_by_bishop(scene, attempt.to))
            see(observer, AT_SAN_LETTER_B, arb_file_of(attempt.to) > file, 0);
        break;
    case ILLEGAL_PAWN_BLOCKED:
        see(observer, AT_PAWN_BLOCKED, file, by_enemy);
        break;
    case ILLEGAL_DOUBLE_STEP_BLOCKED:
        if (ruling.culprit == attempt.to || !victim)
            see(observer, victim ? AT_DOUBLE_STEP_ONTO : AT_DOUBLE_STEP_OVER, file, by_enemy);
        break;
    case LEGAL_ALONG_PIN:
        see(observer, AT_PAWN_ALONG_PIN, victim != 0, 0);
        break;
    case ILLEGAL_LEAVES_PIN:
        see(observer, AT_PAWN_PIN, direction_from(scene->king, attempt.from), 0);
        break;
    case LEGAL_BLOCK:
        see(observer, AT_PAWN_BLOCK, abs(attempt.to - attempt.from) == 16, 0);
        break;
    default:
        if (!victim && file != arb_file_of(attempt.to))
            observe_en_passant(observer, attempt, ruling);
    }
}

static void observe_piece(Observer *observer, Attempt attempt, Ruling ruling) {
    static const SituationId moving[] = {[ARB_KNIGHT] = AT_KNIGHT_MOVE,
                                         [ARB_BISHOP] = AT_BISHOP_MOVE,
                                         [ARB_ROOK] = AT_ROOK_MOVE,
                                         [ARB_QUEEN] = AT_QUEEN_MOVE,
                                         [ARB_KING] = AT_KING_MOVE};
    const Scene *scene = &observer->scene;
    const int mover = (int)type_on(scene->position, attempt.from);
    const int victim = (int)type_on(scene->position, attempt.to);
    if (ruling.feature == ILLEGAL_JUMP)
        see(observer, AT_NO_JUMP, direction_from(attempt.from, attempt.to),
            color_is_on(scene->position, ruling.culprit, scene->them));
    else if (ruling.feature == ILLEGAL_LEAVES_PIN)
        see(observer, AT_PIN, direction_from(scene->king, attempt.from), mover - ARB_KNIGHT);
    else if (ruling.feature == LEGAL_ALONG_PIN)
        see(observer, AT_ALONG_PIN, direction_from(scene->king, attempt.from), mover == ARB_QUEEN);
    else if (ruling.feature == LEGAL_BLOCK)
        see(observer, AT_CHECK_BLOCK, direction_from(scene->king, attempt.to), mover - ARB_KNIGHT);
    if (!feature_is_legal(ruling.feature))
        return;
    see(observer, moving[mover], arb_file_of(attempt.from), arb_rank_of(attempt.from));
    if (victim)
        see(observer, AT_CAPTURE, mover - ARB_KNIGHT, victim - ARB_PAWN);
    if (abs(arb_file_of(attempt.to) - arb_file_of(attempt.from)) == 7 ||
        abs(arb_rank_of(attempt.to) - arb_rank_of(attempt.from)) == 7)
        see(observer, AT_LONGEST_SLIDE, direction_from(attempt.from, attempt.to),
            mover == ARB_QUEEN);
}

static void observe_king_safety(Observer *observer, Attempt attempt, Ruling ruling) {
    const Scene *scene = &observer->scene;
    const int mover = (int)type_on(scene->position, attempt.from) - ARB_PAWN;
    const int victim = (int)type_on(scene->position, attempt.to) - ARB_PAWN;
    const int culprit = (int)type_on(scene->position, ruling.culprit) - ARB_PAWN;
    switch (ruling.feature) {
    case ILLEGAL_OWN_PIECE:
        see(observer, AT_OWN_PIECE, mover, 0);
        break;
    case ILLEGAL_IGNORES_CHECK:
        see(observer, AT_CHECK_STANDS, mover, culprit);
        break;
    case ILLEGAL_IGNORES_DOUBLE_CHECK:
        see(observer, AT_DOUBLE_CHECK, culprit, victim >= 0);
        break;
    case ILLEGAL_LEAVES_PIN:
        if (scene->checker_count)
            see(observer, AT_PINNED_DEFENDER, mover, victim >= 0);
        break;
    case LEGAL_CAPTURE_CHECKER:
        see(observer, AT_CHECKER_CAPTURE, mover, culprit);
        break;
    case ILLEGAL_KING_INTO_ATTACK:
        see(observer, AT_KING_INTO_ATTACK, direction_from(attempt.from, attempt.to), culprit);
        break;
    case ILLEGAL_KING_ALONG_CHECK:
        see(observer, AT_KING_ALONG_CHECK, direction_from(attempt.from, attempt.to),
            culprit == ARB_QUEEN - ARB_PAWN);
        break;
    case ILLEGAL_KING_TAKES_DEFENDED:
        see(observer, AT_KING_TAKES_DEFENDED, culprit, victim);
        break;
    case ILLEGAL_KING_INTO_PINNED_ATTACK:
        see(observer, AT_PINNED_ATTACKER, culprit, 0);
        break;
    default:
        break;
    }
}

/* Where a board kept as one run of 64 squares has neighbours that the real one has not. */
void observe_edges(Observer *observer) {
    const Scene *scene = &observer->scene;
    const arb_position *position = scene->position;
    for (int rank = 1; rank < 7; rank++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++) {
            const arb_square pawn = arb_square_at(wing == ARB_KINGSIDE ? 7 : 0, rank);
            const int across = pawn + 8 * pawn_advance(scene->us) + (wing == ARB_KINGSIDE ? 1 : -1);
            if (!piece_is_on(position, pawn, scene->us, ARB_PAWN) || across < 0 || across > 63)
                continue;
            if (color_is_on(position, (arb_square)across, scene->them))
                see(observer, AT_PAWN_EDGE, (int)wing, 0);
            if (across == position->en_passant)
                see(observer, AT_EN_PASSANT_EDGE, (int)wing, 0);
        }
}

/* Appendix C.10: what SAN must add to tell like pieces apart. */
static void observe_twins(Observer *observer, Attempt attempt) {
    const Scene *scene = &observer->scene;
    const arb_piece_type type = type_on(scene->position, attempt.from);
    arb_square others[MAX_ATTACKERS];
    const size_t count = find_attackers(scene->position, attempt.to, scene->us, others);
    bool rival = false, shares_file = false, shares_rank = false, pinned_twin = false;
    for (size_t i = 0; i < count; i++) {
        if (others[i] == attempt.from || type_on(scene->position, others[i]) != type)
            continue;
        const Attempt twin = {others[i], attempt.to, ARB_NO_TYPE, false};
        if (!feature_is_legal(ruling_of(scene, twin).feature)) {
            pinned_twin = true;
            continue;
        }
        rival = true;
        shares_file |= arb_file_of(others[i]) == arb_file_of(attempt.from);
        shares_rank |= arb_rank_of(others[i]) == arb_rank_of(attempt.from);
    }
    if (shares_file && shares_rank)
        see(observer, AT_SAN_TRIPLETS, type == ARB_QUEEN ? 2 : (int)type - ARB_KNIGHT, 0);
    else if (rival || pinned_twin)
        see(observer, AT_SAN_TWINS, rival ? shares_file : 2, (int)type - ARB_KNIGHT);
}

void observe_attempt(Observer *observer, Attempt attempt, Ruling ruling) {
    if (attempt.castles) {
        observe_castling(observer, attempt, ruling);
        return;
    }
    observe_king_safety(observer, attempt, ruling);
    if (type_on(observer->scene.position, attempt.from) == ARB_PAWN)
        observe_pawn(observer, attempt, ruling);
    else
        observe_piece(observer, attempt, ruling);
}

void observe_moves(Observer *observer) {
    const Scene *scene = &observer->scene;
    AttemptList attempts;
    list_attempts(scene, &attempts);
    /* For each kind of piece, the squares that one of them reaches, and that two do. */
    uint64_t reached[ARB_KING + 1] = {0}, contested[ARB_KING + 1] = {0};
    bool legal[MAX_ATTEMPTS];
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt attempt = attempts.items[i];
        const Ruling ruling = ruling_of(scene, attempt);
        const arb_piece_type type = type_on(scene->position, attempt.from);
        legal[i] = feature_is_legal(ruling.feature);
        observer->legal_count += legal[i];
        observe_attempt(observer, attempt, ruling);
        if (!attempt.castles && type != ARB_PAWN &&
            (legal[i] || ruling.feature == ILLEGAL_LEAVES_PIN)) {
            const uint64_t target = 1ull << attempt.to % 64;
            contested[type] |= reached[type] & target;
            reached[type] |= target;
        }
    }
    for (size_t i = 0; i < attempts.count; i++) {
        const Attempt attempt = attempts.items[i];
        if (legal[i] && contested[type_on(scene->position, attempt.from)] >> attempt.to & 1)
            observe_twins(observer, attempt);
    }
    observe_edges(observer);
}
