/* Where pieces reach, and who attacks a square. */
#ifndef FAULTY_ATTACKS_H
#define FAULTY_ATTACKS_H

#include "board.h"

/* The first four lead to higher squares. */
enum { NORTH, EAST, NORTH_EAST, NORTH_WEST, SOUTH, WEST, SOUTH_WEST, SOUTH_EAST, NO_DIRECTION };

extern Squares pawn_captures[2][64], knight_jumps[64], king_steps[64], rays[8][64];

/* Call once the faults are chosen: some live in the tables. */
void build_tables(void);

static inline bool is_diagonal(int direction) {
    return direction & 2;
}

static inline bool is_along_rank(int direction) {
    return direction == EAST || direction == WEST;
}

/* NO_DIRECTION unless both are squares of one line. */
int direction_from(int from, int to);

/* These include the first piece in the way. */
Squares slide(int direction, int from, Squares blockers);
Squares bishop_reach(int from, Squares blockers);
Squares rook_reach(int from, Squares blockers);

Squares attackers_of(const Board *board, int square, int by, Squares blockers);
Squares checkers_of(const Board *board, int colour);

/* The enemy that pins the piece on `square` to its king, or NO_SQUARE. */
int pinner_of(const Board *board, int square);

#endif
