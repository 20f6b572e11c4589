/* The situations that the last moves leave behind. */
#include "harness/rules/history.h"
#include "harness/rules/observe.h"

#include <stdlib.h>

/* Moves that a careless parser takes for castling, a double step or en passant. */
static void observe_lookalike(Observer *observer, const arb_position *before, arb_move move) {
    const Scene *scene = &observer->scene;
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    const arb_piece_type type = type_on(before, from);
    if (to == before->en_passant)
        mark(observer->list, AT_EN_PASSANT_SQUARE_TAKEN, scene->them, (int)type - ARB_KNIGHT, 0);
    if (type != ARB_ROOK && type != ARB_QUEEN)
        return;
    if (from == home_square(scene->them, 4) && abs(to - from) == 2)
        mark(observer->list, AT_FALSE_CASTLING, scene->them, to > from, type == ARB_QUEEN);
    if (rank_for(scene->them, from) == 2 && to == from + 16 * pawn_advance(scene->them) &&
        (piece_is_on(before, square_step(to, EAST), scene->us, ARB_PAWN) ||
         piece_is_on(before, square_step(to, WEST), scene->us, ARB_PAWN)))
        mark(observer->list, AT_FALSE_DOUBLE_STEP, scene->them, type == ARB_QUEEN, 0);
}

static void observe_lapsed_en_passant(Observer *observer) {
    const Scene *scene = &observer->scene;
    const arb_square passed =
        case_position_at(observer->test_case, observer->test_case->length - 2).en_passant;
    if (passed == ARB_NO_SQUARE || scene->position->board[passed])
        return;
    const arb_square victim = square_offset(passed, 0, -pawn_advance(scene->us));
    for (int side = -1; side <= 1; side += 2) {
        const arb_square pawn = square_offset(victim, side, 0);
        if (piece_is_on(scene->position, victim, scene->them, ARB_PAWN) &&
            piece_is_on(scene->position, pawn, scene->us, ARB_PAWN))
            see(observer, AT_EN_PASSANT_LAPSED, lane_of(pawn, passed), 0);
    }
}

static void observe_check_given(Observer *observer, PlayKind kind, arb_move move) {
    const Scene *scene = &observer->scene;
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    for (size_t i = 0; i < scene->checker_count; i++) {
        const arb_square checker = scene->checkers[i];
        const bool through_origin =
            direction_from(scene->king, from) == direction_from(scene->king, checker);
        if (kind == PLAY_EN_PASSANT)
            mark(observer->list, AT_EN_PASSANT_CHECKS, scene->them,
                 checker == to    ? 0
                 : through_origin ? 1
                                  : 2,
                 0);
        else if (kind == PLAY_CASTLING)
            mark(observer->list, AT_CASTLING_CHECKS, scene->them, to > from, 0);
        else if (kind == PLAY_PROMOTION && checker == to)
            mark(observer->list, AT_PROMOTION_CHECKS, scene->them,
                 (int)arb_promotion_of(move) - ARB_KNIGHT, 0);
    }
}

void observe_last_moves(Observer *observer) {
    const Case *test_case = observer->test_case;
    if (test_case->length == 0)
        return;
    const arb_position before = case_position_at(test_case, test_case->length - 1);
    const arb_move move = test_case->moves[test_case->length - 1];
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    const arb_color mover = observer->scene.them;
    observe_check_given(observer, play_kind(&before, move), move);
    switch (play_kind(&before, move)) {
    case PLAY_CASTLING:
        if (before.chess960)
            mark(observer->list, AT_CASTLING_960_PLAYED, mover, arb_file_of(from) - 1, to > from);
        else
            mark(observer->list, AT_CASTLING_PLAYED, mover, to > from, 0);
        break;
    case PLAY_EN_PASSANT:
        mark(observer->list, AT_EN_PASSANT_PLAYED, mover, lane_of(from, to), 0);
        break;
    case PLAY_PROMOTION:
        mark(observer->list, AT_PROMOTION_PLAYED, mover, (int)arb_promotion_of(move) - ARB_KNIGHT,
             before.board[to] != ARB_NO_PIECE);
        break;
    default:
        observe_lookalike(observer, &before, move);
    }
    if (test_case->length >= 2)
        observe_lapsed_en_passant(observer);
}
