/* The position and the moves of the table-driven engine. It plays standard chess only. */
#ifndef HARNESS_TESTS_TABLED_BOARD_H
#define HARNESS_TESTS_TABLED_BOARD_H

#include "tables.h"

enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TYPES };
enum { MOST_MOVES = 1024 };

typedef struct {
    Squares sides[2], types[TYPES];
    Squares en_passant, rights;
    int mover;
} Board;

typedef struct {
    uint8_t from, to;
    uint8_t promotion; /* PAWN for none */
} Move;

void read_fen(Board *board, const char *fen);

/* Returns how many there are. */
int legal_moves(const Board *board, Move moves[MOST_MOVES]);

Board after_move(Board board, Move move);
uint64_t perft(const Board *board, unsigned depth);

/* Coordinates. Writing returns the end of the text, where it has put a NUL. */
Move read_move(const char *text);
char *write_move(Move move, char *text);

/* Builds the tables, with the error that TABLED_SEED chooses if it is set. Returns the name of the
 * wrong table, or "none". */
const char *start_engine(void);

#endif
