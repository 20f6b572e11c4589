#include "search.h"

#include <stdio.h>
#include <string.h>

enum { MATE = 1000, DEEPEST = 4 };

static int material(const Board *board) {
    static const int worth[] = {[PAWN] = 1, [KNIGHT] = 3, [BISHOP] = 3, [ROOK] = 5, [QUEEN] = 9};
    int score = 0;
    for (int kind = PAWN; kind <= QUEEN; kind++)
        score += worth[kind] * (count_of(pieces(board, board->side, kind)) -
                                count_of(pieces(board, !board->side, kind)));
    return score;
}

/* At the horizon, a side in check still looks for a move, so that mates are seen. */
static int negamax(Board *board, int depth, int alpha, int beta) {
    if (king_square(board, board->side) == NO_SQUARE)
        return -MATE;
    const bool in_check = checkers_of(board, board->side) != 0;
    if (depth <= 0 && !in_check)
        return material(board);
    MoveList list;
    bool has_moved = false;
    generate_moves(board, &list);
    for (int i = 0; i < list.count && alpha < beta; i++) {
        Undo undo;
        if (!try_move(board, list.moves[i], &undo))
            continue;
        const int score = depth > 0 ? -negamax(board, depth - 1, -beta, -alpha) : 0;
        unmake_move(board, list.moves[i], &undo);
        if (depth <= 0)
            return material(board);
        has_moved = true;
        alpha = score > alpha ? score : alpha;
    }
    return has_moved ? alpha : in_check ? -MATE - depth : 0;
}

static bool is_among(const char *move, const char *words) {
    const size_t length = strlen(move);
    for (const char *at = strstr(words, move); at; at = strstr(at + 1, move))
        if (at[length] == ' ' || !at[length])
            return true;
    return false;
}

void search(const Game *game, int depth, const char *only, char best[MOVE_TEXT_SIZE]) {
    Board board = game->board;
    MoveList list;
    int alpha = -2 * MATE;
    snprintf(best, MOVE_TEXT_SIZE, "(none)");
    generate_moves(&board, &list);
    for (int i = 0; i < list.count; i++) {
        char text[MOVE_TEXT_SIZE];
        Undo undo;
        write_coordinates(&board, list.moves[i], text);
        if ((only && !is_among(text, only)) || !try_move(&board, list.moves[i], &undo))
            continue;
        const int score =
            -negamax(&board, (depth < DEEPEST ? depth : DEEPEST) - 1, -2 * MATE, -alpha);
        unmake_move(&board, list.moves[i], &undo);
        if (score > alpha) {
            alpha = score;
            memcpy(best, text, sizeof text);
        }
    }
}
