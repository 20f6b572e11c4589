#include "reports/move_text.h"

#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

static bool is_square(const char *text) {
    return text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8';
}

arb_move move_from_coordinates(const char *text) {
    static const char promotions[] = "nbrq";
    if (!is_square(text) || !is_square(text + 2) || strlen(text) > 5)
        return ARB_NO_MOVE;
    const arb_square from = arb_square_at(text[0] - 'a', text[1] - '1');
    const arb_square to = arb_square_at(text[2] - 'a', text[3] - '1');
    const char *letter = strchr(promotions, text[4]);
    if (!letter || from == to)
        return ARB_NO_MOVE;
    return *letter ? arb_promotion_move(from, to, ARB_KNIGHT + (int)(letter - promotions))
                   : arb_move_of(from, to, ARB_NORMAL);
}

static bool looks_like_castling(const arb_position *position, arb_square from, arb_square to) {
    const arb_color color = arb_color_of(position->board[from]);
    const int home = color == ARB_WHITE ? 0 : 7;
    if (arb_type_of(position->board[from]) != ARB_KING || arb_rank_of(from) != home ||
        arb_rank_of(to) != home)
        return false;
    return abs(to - from) > 1 ||
           (position->chess960 && position->board[to] == arb_piece_of(color, ARB_ROOK));
}

/* SAN is defined for legal moves only; this is how a player would write the attempt. */
static void add_illegal_san(const arb_position *position, arb_move move, Text *out) {
    static const char letters[] = " PNBRQK";
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    const arb_piece_type type = arb_type_of(position->board[from]);
    if (looks_like_castling(position, from, to)) {
        text_add(out, to > from ? "O-O" : "O-O-O");
        return;
    }
    const bool captures = type == ARB_PAWN ? arb_file_of(from) != arb_file_of(to)
                                           : position->board[to] != ARB_NO_PIECE;
    if (type != ARB_PAWN || captures)
        text_printf(out, "%c", type == ARB_PAWN ? 'a' + arb_file_of(from) : letters[type]);
    text_printf(out, "%s%c%c", captures ? "x" : "", 'a' + arb_file_of(to), '1' + arb_rank_of(to));
    if (arb_promotion_of(move) != ARB_NO_TYPE)
        text_printf(out, "=%c", letters[arb_promotion_of(move)]);
}

void move_add_with_san(const arb_position *position, const char *text, Text *out) {
    text_add(out, text);
    arb_move move = move_from_coordinates(text);
    if (move == ARB_NO_MOVE || position->board[arb_move_from(move)] == ARB_NO_PIECE)
        return;
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), position);
    arb_move legal;
    char san[ARB_SAN_SIZE];
    text_add(out, " (");
    if (arb_uci_read(&state, text, &legal, NULL))
        text_add(out, arb_san_write(&state, legal, ARB_ENGLISH, san));
    else
        add_illegal_san(position, move, out);
    text_add(out, ")");
}

void move_add_numbered(const arb_position *position, arb_move move, bool numbered, Text *out) {
    const bool white = arb_turn(position) == ARB_WHITE;
    if (white || numbered)
        text_printf(out, "%u%s ", (unsigned)position->fullmove_number, white ? "." : "...");
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), position);
    char san[ARB_SAN_SIZE];
    text_add(out, arb_san_write(&state, move, ARB_ENGLISH, san));
}

void moves_add_san(const Case *test_case, size_t most, Text *out) {
    const size_t gap_start = test_case->length > most ? most / 2 : test_case->length;
    const size_t gap_end =
        test_case->length > most ? test_case->length - most / 2 : test_case->length;
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), &test_case->start);
    for (size_t ply = 0; ply < test_case->length; ply++) {
        if (ply == gap_start)
            text_printf(out, " [%zu more plies]", gap_end - gap_start);
        if (ply < gap_start || ply >= gap_end) {
            arb_position position;
            arb_store(&state, &position);
            text_add(out, ply ? " " : "");
            move_add_numbered(&position, test_case->moves[ply], ply == 0 || ply == gap_end, out);
        }
        arb_play(&state, test_case->moves[ply], &state);
    }
}
