/* The table of the castling rights that a move from or to each square takes away. An entry is a
 * square, or a capture in a corner, and one of the four rights. It shows when pieces have left and
 * entered the square, and nothing but the right then decides whether that castling is legal. */
#include "harness/cases/generate/geometry_table.h"

enum { RIGHTS = 4, CORNERS = 4, KING_FILE = 4 };

/* Rights and corners are both numbered by colour and wing. */
static arb_color color_of(unsigned right) {
    return (arb_color)(right / 2);
}

static arb_square corner_of(unsigned right) {
    return home_square(color_of(right), right % 2 == ARB_KINGSIDE ? 7 : 0);
}

static bool exists(uint32_t entry) {
    (void)entry;
    return true;
}

static void put_kings_and_rooks(Stage *stage) {
    for (unsigned right = 0; right < RIGHTS; right++) {
        const arb_color color = color_of(right);
        stage_put(stage, home_square(color, KING_FILE), color, ARB_KING);
        stage->position.castling[color][right % 2] =
            stage_put(stage, corner_of(right), color, ARB_ROOK);
    }
}

/* A king or rook steps forward and back; any other square is visited by a knight. */
static void cue_visit(Stage *stage, arb_square square) {
    const arb_piece piece = stage->position.board[square];
    const arb_color color = piece ? arb_color_of(piece) : stage_pick_color(stage);
    stage_keep(stage, square);
    const arb_square from = piece ? square : stage_aim(stage, square, color, ARB_KNIGHT);
    const arb_square to = piece ? square_offset(square, 0, pawn_advance(color)) : square;
    stage->position.turn = (uint8_t)color;
    stage_cue(stage, from, to);
    stage_wait(stage);
    stage_cue(stage, to, from);
}

/* A knight takes the rook, and another rook takes its place. */
static void cue_capture(Stage *stage, unsigned corner) {
    const arb_color owner = color_of(corner);
    const arb_square square = corner_of(corner);
    const arb_square rook = square_offset(square, 0, pawn_advance(owner));
    stage_put(stage, rook, owner, ARB_ROOK);
    stage->position.turn = (uint8_t)arb_opponent(owner);
    stage_cue(stage, stage_aim(stage, square, arb_opponent(owner), ARB_KNIGHT), square);
    stage_cue(stage, rook, square);
}

static void build(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    (void)wanted;
    put_kings_and_rooks(stage);
    if (entry / RIGHTS < 64)
        cue_visit(stage, (arb_square)(entry / RIGHTS));
    else
        cue_capture(stage, entry / RIGHTS - 64);
    stage_wait(stage);
    stage_put_anywhere(stage, ARB_WHITE, ARB_PAWN); /* for the waiting moves */
    stage_put_anywhere(stage, ARB_BLACK, ARB_PAWN);
}

static bool only_the_right_decides(arb_position position, unsigned right) {
    const arb_color color = color_of(right);
    position.castling[color][right % 2] = corner_of(right);
    arb_state state;
    return arb_load(&state, arb_bitboard(), &position, NULL) &&
           arb_is_legal(&state,
                        arb_move_of(home_square(color, KING_FILE), corner_of(right), ARB_CASTLING));
}

static void observe(const Case *test_case, EntryList *shown) {
    const arb_move first = test_case->moves[0];
    const arb_square from = arb_move_from(first), to = arb_move_to(first);
    for (unsigned right = 0; right < RIGHTS; right++) {
        arb_position asked = case_end(test_case);
        if (arb_turn(&asked) != color_of(right))
            asked = case_position_at(test_case, test_case->length - 1);
        if (!only_the_right_decides(asked, right))
            continue;
        for (unsigned corner = 0; corner < CORNERS; corner++)
            if (to == corner_of(corner))
                show_entry(shown, (64 + corner) * RIGHTS + right);
        if (test_case->moves[2] != arb_move_of(to, from, ARB_NORMAL))
            continue;
        show_entry(shown, from * RIGHTS + right);
        /* A right that the one square has rightly taken says nothing of the other. */
        if (asked.castling[color_of(right)][right % 2] != ARB_NO_SQUARE)
            show_entry(shown, to * RIGHTS + right);
    }
}

const TableRules RIGHTS_RULES = {.name = "castling-rights",
                                 .title = "every square's effect on each castling right",
                                 .size = (64 + CORNERS) * RIGHTS,
                                 .count = (64 + CORNERS) * RIGHTS,
                                 .plies_asked = 1,
                                 .exists = exists,
                                 .build = build,
                                 .observe = observe};
