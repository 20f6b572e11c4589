/* A game: a board and the moves that led to it, with the text forms of both. A zeroed Game is ready
 * to load; it owns its history until free_game. */
#ifndef FAULTY_GAME_H
#define FAULTY_GAME_H

#include <stddef.h>

#include "moves.h"

typedef struct {
    Board before;
    Move move;
    Undo undo;
} Ply;

typedef struct {
    Board board;
    Ply *history;
    size_t length, capacity;
} Game;

enum { MOVE_TEXT_SIZE = 12, FEN_SIZE = 128 };

/* Checks the syntax only. `board` holds the last position, and keeps it on failure. */
bool read_fen(Board *board, const char *fen, bool chess960);

bool load_game(Game *game, const char *fen, bool chess960);
void play(Game *game, Move move);
void free_game(Game *game);

/* How often the position has stood on the board, now included. */
int occurrences(const Game *game);

/* Castling is e1g1 in standard chess and e1h1 in Chess960. */
void write_coordinates(const Board *board, Move move, char text[MOVE_TEXT_SIZE]);

/* False, with the game as it was, unless the move is legal. */
bool play_coordinates(Game *game, const char *text);

typedef struct {
    MoveList list;
    uint64_t nodes[MOVE_LIST_SIZE], total;
} Division;

void divide(const Game *game, int depth, Division *division);

#endif
