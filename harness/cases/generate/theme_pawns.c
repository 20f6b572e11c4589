/* Cases about pawns: steps, captures, en passant and promotion. */
#include "harness/cases/generate/themes.h"

static int pick_side(Stage *stage) {
    return stage_one_in(stage, 2) ? 1 : -1;
}

static void put_any_piece(Stage *stage, arb_square square, arb_color color) {
    stage_put(stage, square, color, stage_pick_type(stage, ARB_PAWN, ARB_QUEEN));
}

/* Squares by number rather than by file and rank, so that they run over the edges. */
static arb_square wrapped(arb_square square, int offset) {
    return square + offset >= 0 && square + offset < 64 ? (arb_square)(square + offset)
                                                        : (arb_square)ARB_NO_SQUARE;
}

bool build_pawns(Stage *stage, Case *test_case) {
    for (int count = stage_pick(stage, 2, 5); count > 0; count--) {
        const int rank = stage_one_in(stage, 3) ? 1 : stage_pick(stage, 1, 6);
        const arb_square pawn =
            stage_put(stage, arb_square_at(stage_pick(stage, 0, 7), rank), ARB_WHITE, ARB_PAWN);
        if (pawn == ARB_NO_SQUARE)
            continue;
        if (!stage_one_in(stage, 3))
            put_any_piece(stage, wrapped(pawn, 8 + pick_side(stage)), ARB_BLACK);
        if (stage_one_in(stage, 2)) {
            const arb_square ahead = wrapped(pawn, rank == 1 && stage_one_in(stage, 2) ? 16 : 8);
            put_any_piece(stage, ahead, stage_pick_color(stage));
        }
    }
    return stage_play(stage, test_case);
}

typedef struct {
    arb_square origin, passed, victim, capturer;
} Passage;

static void place_king_for(Stage *stage, const Passage *passage) {
    const int direction = stage_pick(stage, 0, DIRECTIONS - 1);
    switch (stage_pick(stage, 0, 9)) {
    case 0:
    case 1:
    case 2: /* a pinned capturer */
        stage_skewer(stage, passage->capturer, direction, ARB_WHITE);
        break;
    case 3: /* both pawns leave the rank */
        stage_skewer(stage, passage->capturer, stage_one_in(stage, 2) ? EAST : WEST, ARB_WHITE);
        break;
    case 4: /* the pawn gives check */
        stage_put(stage, square_offset(passage->victim, pick_side(stage), -1), ARB_WHITE, ARB_KING);
        if (stage_one_in(stage, 3))
            stage_smother(stage);
        break;
    case 5: /* the double step uncovers a check */
        stage_skewer(stage, passage->origin, direction, ARB_WHITE);
        break;
    case 6: /* the captured pawn was all that closed a line, to either king */
        stage_skewer(stage, passage->victim, direction, stage_pick_color(stage));
        break;
    case 7: /* the capture gives check */
        if (stage_one_in(stage, 4))
            stage_put(stage, square_offset(passage->passed, pick_side(stage), 1), ARB_BLACK,
                      ARB_KING);
        else
            stage_skewer(stage, passage->capturer, direction, ARB_BLACK);
        break;
    default:
        break;
    }
}

static void cue_aftermath(Stage *stage, const Passage *passage) {
    const bool could_check = arb_king_square(&stage->position, ARB_BLACK) != ARB_NO_SQUARE;
    switch (stage_pick(stage, 0, could_check && stage_one_in(stage, 2) ? 0 : 7)) {
    case 0:
        stage_cue(stage, passage->capturer, passage->passed);
        break;
    case 1: /* the chance lapses, whatever is played in between */
        if (stage_one_in(stage, 2) && stage->cue_count > 0) {
            stage_allow_castling(stage, ARB_WHITE, ARB_KINGSIDE);
            stage_allow_castling(stage, ARB_BLACK, ARB_KINGSIDE);
            stage_cue(stage, home_square(ARB_WHITE, 4), home_square(ARB_WHITE, 7));
            stage_cue(stage, home_square(ARB_BLACK, 4), home_square(ARB_BLACK, 7));
            break;
        }
        /* fall through */
    case 2:
        stage_put_anywhere(stage, ARB_WHITE, stage_pick_type(stage, ARB_PAWN, ARB_KNIGHT));
        stage_wait(stage);
        stage_wait(stage);
        break;
    case 3: /* a piece goes where a pawn would capture */
        stage_cue(stage,
                  stage_aim(stage, passage->passed, ARB_WHITE,
                            stage_pick_type(stage, ARB_KNIGHT, ARB_KING)),
                  passage->passed);
        break;
    default:
        break;
    }
}

bool build_en_passant(Stage *stage, Case *test_case) {
    const int file = stage_pick(stage, 0, 7);
    const int side = pick_side(stage);
    Passage passage = {arb_square_at(file, 6), arb_square_at(file, 5), arb_square_at(file, 4), 0};
    passage.capturer = wrapped(passage.victim, side);
    stage_put(stage, passage.victim, ARB_BLACK, ARB_PAWN);
    stage_put(stage, passage.capturer, ARB_WHITE, ARB_PAWN);
    stage_keep(stage, passage.passed);
    stage_keep(stage, passage.origin);
    stage->position.en_passant = passage.passed;
    if (stage_one_in(stage, 5))
        stage_put(stage, wrapped(passage.victim, -side), ARB_WHITE, ARB_PAWN);
    if (stage_one_in(stage, 6)) /* a second pawn, that has not just passed */
        stage_put(stage, square_offset(passage.capturer, side, 0), ARB_BLACK, ARB_PAWN);
    place_king_for(stage, &passage);

    const int arrival = stage_pick(stage, 0, 9);
    if (arrival < 6) { /* the subject plays the pawn there, now and then in a single step */
        const arb_square from = arrival == 0 ? passage.passed : passage.origin;
        stage->position.board[from] = stage->position.board[passage.victim];
        stage->position.board[passage.victim] = ARB_NO_PIECE;
        stage->position.turn = ARB_BLACK;
        stage_cue(stage, from, passage.victim);
    }
    if (arrival < 7)
        stage->position.en_passant = ARB_NO_SQUARE;
    cue_aftermath(stage, &passage);
    return stage_play(stage, test_case);
}

bool build_promotion(Stage *stage, Case *test_case) {
    if (stage_one_in(stage, 4))
        stage_allow_castling(stage, ARB_BLACK, (arb_wing)stage_pick(stage, 0, 1));
    const arb_square pawn =
        stage_put(stage, arb_square_at(stage_pick(stage, 0, 7), 6), ARB_WHITE, ARB_PAWN);
    arb_square target = square_step(pawn, NORTH);
    for (int files = -1; files <= 1; files++) {
        const arb_square square = wrapped(pawn, 8 + files);
        if (stage_one_in(stage, files ? 2 : 5))
            stage_put(stage, square, ARB_BLACK, stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN));
        if (files && type_on(&stage->position, square) && stage_one_in(stage, 2))
            target = square;
    }
    stage_keep(stage, target);
    const int plot = stage_pick(stage, 0, 7);
    const int towards_target = direction_from(pawn, target);
    if (plot == 0)
        stage_skewer(stage, pawn, stage_pick(stage, 0, DIRECTIONS - 1), ARB_WHITE);
    else if (plot == 1 && towards_target != NO_DIRECTION) /* pinned by what it can capture */
        stage_put_along(stage, pawn, (towards_target + 4) % DIRECTIONS, ARB_WHITE, ARB_KING);
    else if (plot == 2 && !stage->position.board[target]) /* it can block a check */
        stage_skewer(stage, target, stage_one_in(stage, 2) ? EAST : WEST, ARB_WHITE);
    else if (plot == 2) /* it can capture the checker */
        stage_aim(stage, target, ARB_WHITE, ARB_KING);
    else if (plot == 4) /* it may give check */
        stage_put(stage,
                  stage_one_in(stage, 4)
                      ? square_leap(target, stage_pick(stage, 2, 5))
                      : square_offset(target, 2 * pick_side(stage), -2 * stage_pick(stage, 0, 1)),
                  ARB_BLACK, ARB_KING);
    else if (plot == 3) /* it promotes although there is such a piece already */
        stage_put_anywhere(stage, ARB_WHITE, stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN));
    if (stage_one_in(stage, 2)) {
        stage_cue(stage, pawn, target);
        if (stage_one_in(stage, 2))
            stage_wait(stage);
    }
    return stage_play(stage, test_case);
}
