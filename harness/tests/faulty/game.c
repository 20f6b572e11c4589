/* The history of a game, and repetition. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

bool load_game(Game *game, const char *fen, bool chess960) {
    if (!read_fen(&game->board, fen, chess960))
        return false;
    game->length = 0;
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
    make_move(&game->board, move, &ply->undo);
}

void free_game(Game *game) {
    free(game->history);
    *game = (Game){0};
}

/* 9.2.3.1: the square counts only if the capture can be played. */
static int usable_en_passant(const Board *board) {
    if (board->state.en_passant == NO_SQUARE)
        return NO_SQUARE;
    MoveList list;
    list.count = 0;
    add_pawn_moves(board, &list);
    for (int i = 0; i < list.count; i++)
        if (list.moves[i].type == EN_PASSANT && is_legal(board, list.moves[i]))
            return board->state.en_passant;
    return NO_SQUARE;
}

static bool is_same_position(const Board *one, const Board *other) {
    return memcmp(one->squares, other->squares, sizeof one->squares) == 0 &&
           one->side == other->side &&
           memcmp(one->state.castling_rook, other->state.castling_rook,
                  sizeof one->state.castling_rook) == 0 &&
           usable_en_passant(one) == usable_en_passant(other);
}

int occurrences(const Game *game) {
    int count = 1;
    for (size_t i = 0; i < game->length; i++)
        count += is_same_position(&game->history[i].before, &game->board);
    return count;
}
