#include "reports/board_text.h"

#include <string.h>

static char letter_of(arb_piece piece) {
    static const char *const letters[] = {[ARB_WHITE] = ".PNBRQK", [ARB_BLACK] = ".pnbrqk"};
    return letters[arb_color_of(piece)][arb_type_of(piece)];
}

char *board_text_line(const arb_position *position, unsigned line,
                      char text[BOARD_TEXT_WIDTH + 1]) {
    memcpy(text, "   a b c d e f g h", BOARD_TEXT_WIDTH + 1);
    if (line < 8) {
        const int rank = 7 - (int)line;
        text[0] = (char)('1' + rank);
        for (int file = 0; file < 8; file++)
            text[3 + 2 * file] = letter_of(position->board[arb_square_at(file, rank)]);
    }
    return text;
}

void board_text_add(const arb_position *position, const char *indent, Text *out) {
    for (unsigned line = 0; line < BOARD_TEXT_LINES; line++) {
        char text[BOARD_TEXT_WIDTH + 1];
        text_printf(out, "%s%s\n", indent, board_text_line(position, line, text));
    }
}
