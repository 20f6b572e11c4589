/* Cases about the pieces: their moves, pins, checks and numbers. */
#include "harness/cases/generate/themes.h"

/* Nearly the whole set, on squares of one colour where it can, so that few pieces are neighbours.
 */
static bool build_full_board(Stage *stage, Case *test_case) {
    stage->kept = stage_one_in(stage, 2) ? 0x55aa55aa55aa55aau : 0x5555555555555555u;
    stage_add_kings(stage);
    stage_add_bystanders(stage, 80);
    stage->kept = 0;
    stage_add_bystanders(stage, 20);
    return stage_play_bare(stage, test_case);
}

bool build_scatter(Stage *stage, Case *test_case) {
    if (stage_one_in(stage, 12))
        return build_full_board(stage, test_case);
    stage_add_kings(stage);
    for (int count = stage_pick(stage, 1, 6); count > 0; count--) {
        const arb_color color = stage_one_in(stage, 3) ? ARB_BLACK : ARB_WHITE;
        stage_put_anywhere(stage, color, stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN));
    }
    return stage_play(stage, test_case);
}

static arb_square put_king(Stage *stage, int margin) {
    const int file = stage_pick(stage, margin, 7 - margin);
    return stage_put(stage, arb_square_at(file, stage_pick(stage, margin, 7 - margin)), ARB_WHITE,
                     ARB_KING);
}

static arb_square add_pin(Stage *stage, arb_square king, int direction, arb_color color) {
    const arb_piece_type type = stage_pick_type(stage, ARB_PAWN, ARB_QUEEN);
    const arb_square pinned = stage_put_along(stage, king, direction, color, type);
    arb_square last = pinned;
    if (stage_one_in(stage, 8)) { /* a second piece on the line: no pin after all */
        const arb_color second = stage_pick_color(stage);
        last = stage_put_along(stage, pinned, direction, second,
                               stage_pick_type(stage, ARB_PAWN, ARB_KNIGHT));
    }
    stage_put_along(stage, last, direction, arb_opponent(color),
                    stage_pick_slider(stage, direction));
    return pinned;
}

static void add_star_of_pins(Stage *stage, arb_square king) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (stage_one_in(stage, 6))
            continue;
        const arb_square pinned = stage_put(stage, square_step(king, direction), ARB_WHITE,
                                            stage_pick_type(stage, ARB_PAWN, ARB_ROOK));
        stage_put_along(stage, pinned, direction, ARB_BLACK, stage_pick_slider(stage, direction));
    }
}

/* A piece that could capture the checker or step between; at times it is pinned. */
static void add_defender(Stage *stage, arb_square king, arb_square checker) {
    const int direction = direction_from(king, checker);
    const arb_piece_type type = stage_pick_type(stage, ARB_PAWN, ARB_QUEEN);
    arb_square target = checker;
    if (direction != NO_DIRECTION && !stage_one_in(stage, 3))
        for (target = square_step(king, direction); target != checker && stage_one_in(stage, 2);)
            target = square_step(target, direction);
    const arb_square defender =
        type == ARB_PAWN && target != checker
            ? stage_put(stage, square_offset(target, 0, arb_rank_of(target) == 3 ? -2 : -1),
                        ARB_WHITE, type)
            : stage_aim(stage, target, ARB_WHITE, type);
    const int line = defender == ARB_NO_SQUARE ? NO_DIRECTION : direction_from(king, defender);
    if (line != NO_DIRECTION && !stage_one_in(stage, 3))
        stage_put_along(stage, defender, line, ARB_BLACK, stage_pick_slider(stage, line));
}

static void add_check(Stage *stage, arb_square king, arb_piece_type type) {
    const arb_square checker = stage_aim(stage, king, ARB_BLACK, type);
    for (int count = stage_pick(stage, 1, 3); count > 0 && checker != ARB_NO_SQUARE; count--)
        add_defender(stage, king, checker);
}

/* A pawn steps off one line to the king and promotes on another: the only way, en passant aside,
 * for two like pieces to give check. */
static void add_promoted_double_check(Stage *stage) {
    const arb_square from = arb_square_at(stage_pick(stage, 1, 6), 1);
    const arb_square king = stage_put(
        stage, square_step(from, stage_one_in(stage, 2) ? SOUTH : EAST), ARB_WHITE, ARB_KING);
    const arb_piece_type type = stage_pick_slider(stage, NORTH);
    stage_keep(stage, from);
    const arb_square promoted = stage_put(stage, square_step(from, SOUTH_EAST), ARB_BLACK, type);
    const arb_square slider =
        stage_put_along(stage, from, direction_from(king, from), ARB_BLACK, type);
    add_defender(stage, king, promoted);
    if (slider != ARB_NO_SQUARE)
        add_defender(stage, king, slider);
}

/* Black uncovers a slider with a move that checks too, as only a real move can. */
static void add_double_check(Stage *stage, arb_square king) {
    const arb_piece_type type = stage_pick_type(stage, ARB_PAWN, ARB_ROOK);
    for (int try = 0; try < 24; try++) {
        Stage trial = *stage;
        const arb_square to = stage_aim(&trial, king, ARB_BLACK, type);
        const arb_square from = stage_aim(&trial, to, ARB_BLACK, type);
        const int direction = from == ARB_NO_SQUARE ? NO_DIRECTION : direction_from(king, from);
        if (direction == NO_DIRECTION || direction == direction_from(king, to))
            continue;
        const arb_square slider = stage_put_along(&trial, from, direction, ARB_BLACK,
                                                  stage_pick_slider(stage, direction));
        if (slider == ARB_NO_SQUARE)
            continue;
        *stage = trial;
        stage->position.board[from] = ARB_NO_PIECE;
        add_defender(stage, king, to);
        add_defender(stage, king, slider);
        return;
    }
}

bool build_pins(Stage *stage, Case *test_case) {
    if (stage_one_in(stage, 24)) {
        add_promoted_double_check(stage);
        return stage_play(stage, test_case);
    }
    const int plot = stage_pick(stage, 0, 11);
    const arb_square king = put_king(stage, plot == 0 ? 2 : 0);
    if (plot == 0)
        add_star_of_pins(stage, king);
    else if (plot <= 2)
        add_double_check(stage, king);
    else if (plot <= 7)
        add_check(stage, king, stage_pick_type(stage, ARB_PAWN, ARB_QUEEN));
    for (int count = plot > 7 ? stage_pick(stage, 1, 4) : plot == 7; count > 0; count--) {
        const arb_square pinned =
            add_pin(stage, king, stage_pick(stage, 0, DIRECTIONS - 1), ARB_WHITE);
        if (type_on(&stage->position, pinned) == ARB_PAWN) {
            const arb_square bait = square_offset(pinned, stage_one_in(stage, 2) ? 1 : -1, 1);
            stage_put(stage, bait, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KNIGHT));
        }
    }
    return stage_play(stage, test_case);
}

bool build_king(Stage *stage, Case *test_case) {
    const arb_square king = put_king(stage, 0);
    for (int count = stage_pick(stage, 1, 3); count > 0; count--) {
        const arb_square target = square_step(king, stage_pick(stage, 0, DIRECTIONS - 1));
        if (stage_one_in(stage, 3))
            stage_put(stage, target, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_QUEEN));
        stage_keep(stage, target);
        const arb_square attacker =
            stage_aim(stage, target, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KING));
        if (attacker != ARB_NO_SQUARE && stage_one_in(stage, 4) &&
            arb_king_square(&stage->position, ARB_BLACK) == ARB_NO_SQUARE)
            stage_skewer(stage, attacker, stage_pick(stage, 0, DIRECTIONS - 1), ARB_BLACK);
    }
    if (stage_one_in(stage, 4))
        stage_aim(stage, king, ARB_BLACK, stage_pick_type(stage, ARB_BISHOP, ARB_QUEEN));
    return stage_play(stage, test_case);
}

bool build_twins(Stage *stage, Case *test_case) {
    const arb_piece_type type = stage_pick_type(stage, ARB_PAWN, ARB_QUEEN);
    const int file = stage_pick(stage, 0, type == ARB_PAWN && stage_one_in(stage, 2) ? 2 : 7);
    const arb_square target = arb_square_at(file, stage_pick(stage, 0, 7));
    if (type == ARB_PAWN || stage_one_in(stage, 3))
        stage_put(stage, target, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_QUEEN));
    stage_keep(stage, target);
    const arb_square first = stage_aim(stage, target, ARB_WHITE, type);
    for (int count = stage_pick(stage, 1, 3); count > 0; count--)
        stage_aim(stage, target, ARB_WHITE, type);
    if (type == ARB_PAWN) /* bxc3 and Bxc3 */
        stage_aim(stage, target, ARB_WHITE, ARB_BISHOP);
    if (first != ARB_NO_SQUARE && stage_one_in(stage, 2))
        stage_skewer(stage, first, stage_pick(stage, 0, DIRECTIONS - 1), ARB_WHITE);
    return stage_play(stage, test_case);
}

/* 0 where Black is in check, so that no such position is climbed to. */
static uint64_t mobility(const arb_position *position) {
    if (first_attacker(position, arb_king_square(position, ARB_BLACK), ARB_WHITE) != ARB_NO_SQUARE)
        return 0;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), position);
    return arb_count(&state, 1);
}

/* Moves White's pieces about for as long as that gives them more moves. */
static void spread_out(Stage *stage, int rounds) {
    arb_position *position = &stage->position;
    uint64_t best = mobility(position);
    while (rounds > 0) {
        const arb_square from = stage_pick_square(stage);
        const arb_square to = stage_pick_square(stage);
        if (!color_is_on(position, from, ARB_WHITE) || position->board[to])
            continue;
        arb_position moved = *position;
        moved.board[to] = moved.board[from];
        moved.board[from] = ARB_NO_PIECE;
        const uint64_t moves = mobility(&moved);
        if (moves >= best) {
            best = moves;
            *position = moved;
        }
        rounds--;
    }
}

bool build_crowd(Stage *stage, Case *test_case) {
    static const arb_piece_type officers[] = {ARB_QUEEN,  ARB_ROOK,   ARB_ROOK,  ARB_BISHOP,
                                              ARB_BISHOP, ARB_KNIGHT, ARB_KNIGHT};
    static const int efforts[] = {0, 0, 100, 1500};
    /* Black's king hides in a corner behind two pawns and a piece. */
    const arb_square king = stage_put(stage, stage_one_in(stage, 2) ? 0 : 7, ARB_BLACK, ARB_KING);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        stage_put(stage, square_step(king, direction), ARB_BLACK,
                  direction == EAST || direction == WEST ? ARB_KNIGHT : ARB_PAWN);
    stage_put_anywhere(stage, ARB_BLACK, ARB_PAWN);
    stage_add_kings(stage);
    if (arb_king_square(&stage->position, ARB_WHITE) == ARB_NO_SQUARE)
        return false;
    const arb_piece_type favourite =
        stage_one_in(stage, 2) ? ARB_QUEEN : stage_pick_type(stage, ARB_KNIGHT, ARB_ROOK);
    const bool is_mixed = stage_one_in(stage, 4);
    for (int i = 0; i < 7; i++)
        stage_put_anywhere(stage, ARB_WHITE, officers[i]);
    for (int count = stage_one_in(stage, 3) ? stage_pick(stage, 1, 8) : 8; count > 0; count--)
        stage_put_anywhere(stage, ARB_WHITE,
                           is_mixed ? stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN) : favourite);
    spread_out(stage, favourite == ARB_QUEEN ? efforts[stage_pick(stage, 0, 3)] : 0);
    return stage_play_bare(stage, test_case);
}
