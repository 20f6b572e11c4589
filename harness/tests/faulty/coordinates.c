/* Moves as UCI text. The faults here touch only moves that arrive as text, never those of perft. */
#include "game.h"

#include <string.h>

void write_coordinates(const Board *board, Move move, char text[MOVE_TEXT_SIZE]) {
    const int to = move.type == CASTLING && !board->chess960 ? king_destination(move) : move.to;
    *text++ = (char)('a' + file_of(move.from));
    *text++ = (char)('1' + rank_of(move.from));
    *text++ = (char)('a' + file_of(to));
    *text++ = (char)('1' + rank_of(to));
    if (move.promotion)
        *text++ = PIECE_LETTERS[piece_of(BLACK, move.promotion)];
    *text = '\0';
}

static bool is_accepted(const Board *board, Move move) {
    return is_legal(board, move) || (ON(accepts_illegal_en_passant) && move.type == EN_PASSANT) ||
           (ON(accepts_move_of_pinned_piece) && pinner_of(board, move.from) != NO_SQUARE);
}

static bool find_move(const Board *board, const char *text, Move *found) {
    MoveList list;
    generate_moves(board, &list);
    for (int i = 0; i < list.count; i++) {
        char written[MOVE_TEXT_SIZE];
        write_coordinates(board, list.moves[i], written);
        if (strcmp(written, text) == 0 && is_accepted(board, list.moves[i])) {
            *found = list.moves[i];
            return true;
        }
        if (ON(accepts_promotion_to_king) && list.moves[i].promotion &&
            strncmp(written, text, 4) == 0 && text[4] == 'k' && is_legal(board, list.moves[i])) {
            *found = move_of(list.moves[i].from, list.moves[i].to, KING, PLAIN);
            return true;
        }
    }
    return false;
}

/* The castling that a move to the c- or g-file of the home rank would be. */
static Move as_castling(const Board *board, Move move) {
    const int us = board->side, wing = file_of(move.to) == FILE_G ? SHORT_SIDE : LONG_SIDE;
    const int corner = home_square(us, wing == SHORT_SIDE ? FILE_H : FILE_A);
    const int rook = board->chess960 ? board->state.castling_rook[us][wing] : corner;
    const Move castling = move_of(move.from, rook, EMPTY, CASTLING);
    return rook != NO_SQUARE && king_destination(castling) == move.to ? castling : move;
}

static Move misread(const Board *board, Move move) {
    const int kind = kind_on(board, move.from);
    if (ON(parser_always_promotes_to_queen) && move.promotion)
        move.promotion = QUEEN;
    if (ON(parser_reads_black_bishop_as_knight) && move.promotion == BISHOP && board->side == BLACK)
        move.promotion = KNIGHT;
    if ((ON(parser_misses_en_passant) && move.type == EN_PASSANT) ||
        (ON(parser_misses_double_step) && move.type == DOUBLE_STEP))
        move.type = PLAIN;
    if (ON(chess960_parser_castles_on_king_step) && board->chess960 && kind == KING &&
        move.type == PLAIN)
        return as_castling(board, move);
    return move;
}

/* Taking e1g1 or e1c1 for castling, whoever moves, brings the corner's piece along. */
static void drag_corner(Board *board, Move move) {
    const Move castling = move_of(move.from, move.to, EMPTY, CASTLING);
    if (file_of(move.from) != FILE_E || rank_of(move.from) % 7 != 0 || move.type != PLAIN ||
        move.to != king_destination(castling))
        return;
    const int corner = (move.from & A8) + (wing_of(castling) == SHORT_SIDE ? FILE_H : FILE_A);
    set_square(board, rook_destination(castling), board->squares[corner]);
    set_square(board, corner, EMPTY);
}

bool play_coordinates(Game *game, const char *text) {
    Move move;
    if (ON(game_ends_after_512_plies) && game->length >= 512)
        return true;
    if (!find_move(&game->board, text, &move))
        return false;
    play(game, misread(&game->board, move));
    if (ON(parser_castles_with_any_piece))
        drag_corner(&game->board, move);
    return true;
}
