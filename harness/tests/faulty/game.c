/* The history of a game, and repetition. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

bool load_game(Game *game, const char *fen, bool chess960) {
    if (!read_fen(&game->board, fen, chess960))
        return false;
    game->length = 0;
    game->has_king[WHITE] = game->has_king[BLACK] = true;
    start_sums(game);
    return true;
}

static Ply *new_ply(Game *game) {
    if (game->length == game->capacity) {
        game->capacity = game->capacity * 2 + 64;
        Ply *grown = realloc(game->history, game->capacity * sizeof *grown);
        if (!grown)
            abort();
        game->history = grown;
    }
    return &game->history[game->length++];
}

void play(Game *game, Move move) {
    Ply *ply = new_ply(game);
    ply->before = game->board;
    ply->move = move;
    ply->sums_before = game->sums;
    make_move(&game->board, move, &ply->undo);
    update_sums(game, ply);
}

bool take_back(Game *game) {
    if (!game->length)
        return false;
    const Ply *ply = &game->history[--game->length];
    unmake_move(&game->board, ply->move, &ply->undo);
    restore_sums(game, ply);
    return true;
}

void free_game(Game *game) {
    free(game->history);
    *game = (Game){0};
}

static bool can_capture_en_passant(const Board *board, bool legally) {
    if (board->state.en_passant == NO_SQUARE)
        return false;
    MoveList list;
    list.count = 0;
    add_pawn_moves(board, &list);
    for (int i = 0; i < list.count; i++)
        if (list.moves[i].type == EN_PASSANT && (!legally || is_legal(board, list.moves[i])))
            return true;
    return false;
}

int usable_en_passant(const Board *board) {
    return can_capture_en_passant(board, true) ? board->state.en_passant : NO_SQUARE;
}

/* 9.2.3.1: the square counts only if the capture can be played. */
static int en_passant_that_counts(const Board *board) {
    const bool counts = can_capture_en_passant(board, !ON(repetition_counts_illegal_en_passant));
    return counts && !ON(repetition_ignores_en_passant) ? board->state.en_passant : NO_SQUARE;
}

static bool is_same_position(const Board *one, const Board *other) {
    const bool same_rights = memcmp(one->state.castling_rook, other->state.castling_rook,
                                    sizeof one->state.castling_rook) == 0;
    const bool same_pieces = ON(repetition_sees_only_occupied_squares)
                                 ? occupied(one) == occupied(other)
                                 : memcmp(one->squares, other->squares, sizeof one->squares) == 0;
    return same_pieces && (one->side == other->side || ON(repetition_ignores_side)) &&
           (same_rights || ON(repetition_ignores_rights)) &&
           en_passant_that_counts(one) == en_passant_that_counts(other);
}

/* Whether each piece that has moved since that ply is back on its own square. */
static bool each_has_returned(const Game *game, size_t ply) {
    int origin[64];
    for (int square = 0; square < 64; square++)
        origin[square] = square;
    for (; ply < game->length; ply++)
        origin[game->history[ply].move.to] = origin[game->history[ply].move.from];
    for (int square = 0; square < 64; square++)
        if (game->board.squares[square] && origin[square] != square)
            return false;
    return true;
}

int occurrences(const Game *game) {
    size_t first = ON(repetition_skips_first_position) ? 1 : 0;
    if (ON(repetition_looks_back_16_plies) && game->length > 16)
        first = game->length - 16;
    int count = 1;
    for (size_t i = first; i < game->length; i++)
        count += is_same_position(&game->history[i].before, &game->board) &&
                 !(ON(repetition_only_in_cycles_of_four) && (game->length - i) % 4) &&
                 (!ON(repetition_tells_like_pieces_apart) || each_has_returned(game, i));
    return count;
}
