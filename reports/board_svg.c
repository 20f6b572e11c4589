#include "reports/board_svg.h"

#include "reports/template.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/state.h>

#include <math.h>

enum { SIDE = 100 }; /* of a square, as in assets/pieces.svg */

static int left_of(arb_square square) {
    return SIDE * arb_file_of(square);
}

static int top_of(arb_square square) {
    return SIDE * (7 - arb_rank_of(square));
}

static void add_mark(Text *out, arb_square square, const char *style) {
    FILL(out, "board/mark", TEXT("style", style), NUMBER("x", left_of(square)),
         NUMBER("y", top_of(square)));
}

static void add_pieces(Text *out, const arb_position *position) {
    static const char *const shapes[] = {
        [ARB_PAWN] = "pawn", [ARB_KNIGHT] = "knight", [ARB_BISHOP] = "bishop",
        [ARB_ROOK] = "rook", [ARB_QUEEN] = "queen",   [ARB_KING] = "king"};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        if (piece != ARB_NO_PIECE)
            FILL(out, "board/piece", TEXT("shape", shapes[arb_type_of(piece)]),
                 TEXT("color", arb_color_of(piece) == ARB_WHITE ? "white" : "black"),
                 NUMBER("x", left_of(square)), NUMBER("y", top_of(square)));
    }
}

void board_svg(Text *out, const arb_position *position, arb_move last, Text *arrows) {
    Text marks = {0}, pieces = {0};
    if (last != ARB_NO_MOVE) {
        add_mark(&marks, arb_move_from(last), "moved");
        add_mark(&marks, arb_move_to(last), "moved");
    }
    arb_state state;
    if (arb_load(&state, arb_mailbox(), position, NULL) && arb_in_check(&state))
        add_mark(&marks, arb_king_square(position, arb_turn(position)), "checked");
    add_pieces(&pieces, position);
    char fen[ARB_FEN_SIZE];
    FILL(out, "board/board",
         TEXT("fen", arb_fen_write_as(position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, fen)),
         HTML("marks", &marks), HTML("pieces", &pieces), HTML("arrows", arrows));
}

void board_svg_arrow(Text *out, arb_move move, ArrowKind kind) {
    static const char *const styles[] = {
        [ARROW_MISSING] = "missing", [ARROW_EXTRA] = "extra", [ARROW_PLAYED] = "played"};
    enum { HEAD = 42 };
    if (move == ARB_NO_MOVE)
        return;
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    const double across = left_of(to) - left_of(from), down = top_of(to) - top_of(from);
    const int tip = (int)hypot(across, down) + 6;
    const int x = left_of(from) + SIDE / 2, y = top_of(from) + SIDE / 2;
    FILL(out, "board/arrow", TEXT("style", styles[kind]), NUMBER("x", x), NUMBER("y", y),
         NUMBER("angle", atan2(down, across) * 180 / M_PI), NUMBER("neck", tip - HEAD),
         NUMBER("tip", tip));
}
