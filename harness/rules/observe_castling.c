/* The situations around one attempt to castle. */
#include "harness/rules/history.h"
#include "harness/rules/observe.h"

static void observe_lost_right(Observer *observer, Attempt attempt, arb_wing wing,
                               bool other_right) {
    const Scene *scene = &observer->scene;
    const bool rook_is_home = piece_is_on(scene->position, attempt.to, scene->us, ARB_ROOK);
    const RightLoss loss = right_loss(observer->test_case, scene->us, wing);
    const arb_square from = arb_move_from(loss.move);
    if (loss.cause == LOST_BY_CAPTURE && arb_file_of(from) % 7 == 0 && arb_rank_of(from) % 7 == 0)
        see(observer, AT_CORNER_TAKES_CORNER, (int)wing, (int)loss.mover - ARB_BISHOP);
    if (loss.cause == LOST_BY_CAPTURE)
        see(observer, rook_is_home ? AT_ROOK_REPLACED : AT_ROOK_CAPTURED, (int)wing,
            (int)loss.mover - ARB_PAWN);
    else if (rook_is_home && loss.cause == LOST_BY_KING_MOVE)
        see(observer, AT_KING_RETURNED, (int)wing,
            loss.kind == PLAY_CASTLING ? 2 : loss.kind == PLAY_CAPTURE);
    else if (rook_is_home)
        see(observer, loss.cause == LOST_BY_ROOK_MOVE ? AT_ROOK_RETURNED : AT_NO_RIGHT, (int)wing,
            other_right);
}

static void observe_surviving_right(Observer *observer, arb_wing wing) {
    const Scene *scene = &observer->scene;
    const arb_position *start = &observer->test_case->start;
    if (start->castling[scene->us][!wing] != scene->position->castling[scene->us][!wing])
        see(observer, AT_RIGHT_SURVIVES, (int)wing, 0);
    for (int theirs = ARB_QUEENSIDE; theirs <= ARB_KINGSIDE; theirs++)
        if (start->castling[scene->them][theirs] != scene->position->castling[scene->them][theirs])
            see(observer, AT_RIGHT_SURVIVES, (int)wing, 1 + theirs);
}

static void observe_legal_960(Observer *observer, Attempt attempt, arb_wing wing) {
    const Scene *scene = &observer->scene;
    const arb_square king_to = home_square(scene->us, wing == ARB_KINGSIDE ? 6 : 2);
    const arb_square rook_to = home_square(scene->us, wing == ARB_KINGSIDE ? 5 : 3);
    const arb_square outer =
        first_piece_from(scene->position, attempt.to, wing == ARB_KINGSIDE ? EAST : WEST);
    const bool shapes[] = {attempt.from == king_to, attempt.to == rook_to,
                           attempt.from == rook_to && attempt.to == king_to,
                           piece_is_on(scene->position, outer, scene->us, ARB_ROOK)};
    see(observer, AT_CASTLING_960, arb_file_of(attempt.from) - 1, (int)wing);
    for (int shape = 0; shape < 4; shape++)
        if (shapes[shape])
            see(observer, AT_CASTLING_960_SHAPE, shape, (int)wing);
}

static void observe_960(Observer *observer, Attempt attempt, Ruling ruling, arb_wing wing) {
    const bool is_between = (ruling.culprit > attempt.from) != (ruling.culprit > attempt.to);
    if (feature_is_legal(ruling.feature))
        observe_legal_960(observer, attempt, wing);
    else if (ruling.feature == ILLEGAL_CASTLING_BLOCKED)
        see(observer, AT_CASTLING_960_BARRED, !is_between, (int)wing);
    else if (ruling.feature == ILLEGAL_CASTLING_OUT_OF_CHECK)
        see(observer, AT_CASTLING_960_BARRED, 2, (int)wing);
    else if (ruling.feature == ILLEGAL_CASTLING_THROUGH_CHECK)
        see(observer, AT_CASTLING_960_BARRED, 3, (int)wing);
    else if (arb_rank_of(ruling.culprit) != arb_rank_of(attempt.from))
        see(observer, AT_CASTLING_960_BARRED, 4, (int)wing);
    else
        see(observer, AT_CASTLING_960_SHIELD,
            type_on(observer->scene.position, ruling.culprit) == ARB_QUEEN, 0);
}

void observe_castling(Observer *observer, Attempt attempt, Ruling ruling) {
    const Scene *scene = &observer->scene;
    const arb_wing wing = attempt.to > attempt.from ? ARB_KINGSIDE : ARB_QUEENSIDE;
    const bool other_right = scene->position->castling[scene->us][!wing] != ARB_NO_SQUARE;
    const int culprit = (int)type_on(scene->position, ruling.culprit);
    const int file = arb_file_of(ruling.culprit);
    if (scene->position->chess960) {
        observe_960(observer, attempt, ruling, wing);
        return;
    }
    if (feature_is_legal(ruling.feature)) {
        see(observer, AT_CASTLING, (int)wing, other_right);
        observe_surviving_right(observer, wing);
        for (int power = 0; power < 3 && observer->test_case->length > 0; power++)
            if (scene->position->halfmove_clock == 32u << power)
                see(observer, AT_CLOCK_CARRY, power, (int)wing);
    }
    switch (ruling.feature) {
    case LEGAL_CASTLING_ROOK_ATTACKED:
        see(observer, AT_CASTLING_ROOK_ATTACKED, (int)wing, culprit - ARB_BISHOP);
        break;
    case LEGAL_CASTLING_ROOK_PATH_ATTACKED:
        see(observer, AT_CASTLING_ROOK_PATH, culprit - ARB_PAWN, 0);
        break;
    case ILLEGAL_CASTLING_NO_RIGHT:
        observe_lost_right(observer, attempt, wing, other_right);
        break;
    case ILLEGAL_CASTLING_BLOCKED:
        see(observer, AT_CASTLING_BLOCKED, file - (file > 4 ? 2 : 1),
            color_is_on(scene->position, ruling.culprit, scene->them));
        break;
    case ILLEGAL_CASTLING_OUT_OF_CHECK:
        see(observer, AT_CASTLING_IN_CHECK, (int)wing, culprit - ARB_PAWN);
        break;
    case ILLEGAL_CASTLING_THROUGH_CHECK:
        see(observer, AT_CASTLING_THROUGH, (int)wing, culprit - ARB_PAWN);
        break;
    case ILLEGAL_CASTLING_INTO_CHECK:
        see(observer, AT_CASTLING_INTO, (int)wing, culprit - ARB_PAWN);
        if (culprit == ARB_KING)
            see(observer, AT_CASTLING_BESIDE_KING, 0, 0);
        break;
    default:
        break;
    }
}
