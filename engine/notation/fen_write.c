#include "engine/core/names.h"

#include <arbiter/fen.h>
#include <arbiter/state.h>

#include <string.h>

static bool pawn_stands_by(const arb_position *position) {
    const int file = arb_file_of(position->en_passant);
    const int rank = arb_turn(position) == ARB_WHITE ? 4 : 3;
    const arb_piece pawn = arb_piece_of(arb_turn(position), ARB_PAWN);
    return (file > 0 && position->board[arb_square_at(file - 1, rank)] == pawn) ||
           (file < 7 && position->board[arb_square_at(file + 1, rank)] == pawn);
}

arb_square arb_en_passant_shown(const arb_position *position, arb_ep_style style) {
    if (position->en_passant == ARB_NO_SQUARE || style == ARB_EP_ALWAYS)
        return position->en_passant;
    if (!pawn_stands_by(position))
        return ARB_NO_SQUARE;
    if (style == ARB_EP_ADJACENT)
        return position->en_passant;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), position);
    return arb_can_capture_en_passant(&state) ? position->en_passant : ARB_NO_SQUARE;
}

static char *write_rank(const arb_piece pieces[8], char *out) {
    static const arb_piece no_pieces[8];
    if (memcmp(pieces, no_pieces, sizeof no_pieces) == 0) {
        *out++ = '8';
        return out;
    }
    char gap = '0';
    for (int file = 0; file < 8; file++) {
        if (!pieces[file]) {
            gap++;
            continue;
        }
        if (gap > '0')
            *out++ = gap;
        *out++ = "?PNBRQK??pnbrqk?"[pieces[file] & 15];
        gap = '0';
    }
    if (gap > '0')
        *out++ = gap;
    return out;
}

static char *write_board(const arb_position *position, char *out) {
    for (int rank = 7; rank >= 0; rank--) {
        out = write_rank(&position->board[arb_square_at(0, rank)], out);
        *out++ = rank ? '/' : ' ';
    }
    return out;
}

static bool is_outermost(const arb_position *position, arb_square rook, arb_wing wing) {
    const int outward = wing == ARB_KINGSIDE ? 1 : -1;
    for (int file = arb_file_of(rook) + outward; file >= 0 && file < 8; file += outward)
        if (position->board[arb_square_at(file, arb_rank_of(rook))] == position->board[rook])
            return false;
    return true;
}

static char *write_rights(const arb_position *position, arb_rights_style style, char *out) {
    const char *const start = out;
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int wing = ARB_KINGSIDE; wing >= ARB_QUEENSIDE; wing--) {
            const arb_square rook = position->castling[color][wing];
            if (rook == ARB_NO_SQUARE)
                continue;
            const bool by_file =
                position->chess960 &&
                (style == ARB_RIGHTS_FILES || !is_outermost(position, rook, (arb_wing)wing));
            const char letter = by_file ? file_letter(rook) : "qk"[wing];
            *out++ = color == ARB_WHITE ? (char)(letter - 'a' + 'A') : letter;
        }
    if (out == start)
        *out++ = '-';
    return out;
}

static char *write_number(uint32_t number, char *out) {
    if (number >= 10)
        out = write_number(number / 10, out);
    *out++ = (char)('0' + number % 10);
    return out;
}

char *arb_fen_write_as(const arb_position *position, arb_ep_style ep, arb_rights_style rights,
                       char text[ARB_FEN_SIZE]) {
    char *out = write_board(position, text);
    *out++ = arb_turn(position) == ARB_WHITE ? 'w' : 'b';
    *out++ = ' ';
    out = write_rights(position, rights, out);
    *out++ = ' ';
    const arb_square passed = arb_en_passant_shown(position, ep);
    if (passed == ARB_NO_SQUARE) {
        *out++ = '-';
    } else {
        *out++ = file_letter(passed);
        *out++ = rank_digit(passed);
    }
    *out++ = ' ';
    out = write_number(position->halfmove_clock, out);
    *out++ = ' ';
    *write_number(position->fullmove_number, out) = '\0';
    return text;
}

char *arb_fen_write(const arb_position *position, char text[ARB_FEN_SIZE]) {
    return arb_fen_write_as(position, ARB_EP_LEGAL, ARB_RIGHTS_XFEN, text);
}
