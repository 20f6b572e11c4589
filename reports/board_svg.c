#include "reports/board_svg.h"

#include "reports/markup.h"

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
    markup_printf(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", style,
                  left_of(square), top_of(square), SIDE, SIDE);
}

static void add_coordinates(Text *out) {
    for (int i = 0; i < 8; i++)
        text_printf(out, "<text x=\"-22\" y=\"%d\">%d</text><text x=\"%d\" y=\"834\">%c</text>",
                    SIDE * i + 60, 8 - i, SIDE * i + 50, 'a' + i);
}

static void add_pieces(Text *out, const arb_position *position) {
    static const char *const shapes[] = {
        [ARB_PAWN] = "pawn", [ARB_KNIGHT] = "knight", [ARB_BISHOP] = "bishop",
        [ARB_ROOK] = "rook", [ARB_QUEEN] = "queen",   [ARB_KING] = "king"};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        if (piece != ARB_NO_PIECE)
            markup_printf(out, "<use href=\"#%s\" class=\"%s\" x=\"%d\" y=\"%d\"/>",
                          shapes[arb_type_of(piece)],
                          arb_color_of(piece) == ARB_WHITE ? "white" : "black", left_of(square),
                          top_of(square));
    }
}

void board_svg_open(Text *out, const arb_position *position, arb_move last) {
    char fen[ARB_FEN_SIZE];
    markup_printf(out,
                  "<svg class=\"board\" viewBox=\"-40 0 840 844\" role=\"img\" "
                  "aria-label=\"Board: %s\"><path class=\"light\" d=\"M0 0h800v800H0z\"/>"
                  "<use href=\"#squares\" class=\"dark\"/>",
                  arb_fen_write_as(position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, fen));
    if (last != ARB_NO_MOVE) {
        add_mark(out, arb_move_from(last), "moved");
        add_mark(out, arb_move_to(last), "moved");
    }
    arb_state state;
    if (arb_load(&state, arb_mailbox(), position, NULL) && arb_in_check(&state))
        add_mark(out, arb_king_square(position, arb_turn(position)), "checked");
    add_coordinates(out);
    add_pieces(out, position);
}

void board_svg_arrow(Text *out, arb_move move, ArrowKind kind) {
    static const char *const styles[] = {
        [ARROW_MISSING] = "missing", [ARROW_EXTRA] = "extra", [ARROW_PLAYED] = "played"};
    /* It starts off centre, so that the piece that moves stays visible. */
    enum { TAIL = 28, HEAD = 42 };
    if (move == ARB_NO_MOVE)
        return;
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    const double across = left_of(to) - left_of(from), down = top_of(to) - top_of(from);
    const int tip = (int)hypot(across, down) + 6;
    markup_printf(out,
                  "<path class=\"arrow %s\" transform=\"translate(%d %d) rotate(%.1f)\" "
                  "d=\"M%d -10H%dV-27L%d 0L%d 27V10H%dz\"/>",
                  styles[kind], left_of(from) + SIDE / 2, top_of(from) + SIDE / 2,
                  atan2(down, across) * 180 / M_PI, TAIL, tip - HEAD, tip, tip - HEAD, TAIL);
}

void board_svg_close(Text *out) {
    text_add(out, "</svg>\n");
}
