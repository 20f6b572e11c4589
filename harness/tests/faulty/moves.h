/* Pseudo-legal moves, and the test that makes them legal. */
#ifndef FAULTY_MOVES_H
#define FAULTY_MOVES_H

#include "attacks.h"

enum { MOVE_LIST_SIZE = 512 };

typedef struct {
    int count;
    Move moves[MOVE_LIST_SIZE];
} MoveList;

static inline void add_move(MoveList *list, Move move) {
    if (list->count < MOVE_LIST_SIZE)
        list->moves[list->count++] = move;
}

/* These may leave the king in check, but for castling, which is tested in full. */
void generate_moves(const Board *board, MoveList *list);
void add_pawn_moves(const Board *board, MoveList *list);
void add_castling(const Board *board, MoveList *list);

/* Makes a generated move if it is legal. */
bool try_move(Board *board, Move move, Undo *undo);

/* These work on copies, so a fault in unmaking leaves the board alone. */
bool is_legal(const Board *board, Move move);
void legal_moves(const Board *board, MoveList *list);

/* Crashes or hangs, if such a fault is on and the move that was just made sets it off. */
void spring_traps(const Board *board, Move move, const Undo *undo);

#endif
