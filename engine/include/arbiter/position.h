/* Setting up a position, and telling invalid, unreachable and ordinary ones apart. */
#ifndef ARBITER_POSITION_H
#define ARBITER_POSITION_H

#include "error.h"

ARB_BEGIN_API

/* An empty board, White to move, no rights, move 1. */
arb_position arb_empty_position(void);

arb_position arb_start_position(void);

/* Chess960 start position `number` (0 to 959; 518 is the standard array). */
arb_position arb_chess960_position(unsigned number);

/* ARB_NO_SQUARE if that side has no king. */
arb_square arb_king_square(const arb_position *position, arb_color color);

/* Whether the backends can play from the position. */
bool arb_validate(const arb_position *position, arb_error *error);

/* Whether a valid position passes the tests for arising in a game (docs/library.md). */
bool arb_is_ordinary(const arb_position *position, arb_error *error);

/* Finds a legal move that leads to a valid position, and the position before it. Different values
 * of `pick` find different ones. A halfmove clock of 0 is taken as unknown. */
bool arb_find_last_move(const arb_position *position, unsigned pick, arb_position *before,
                        arb_move *move);

/* The same position with the colours swapped and the board turned over. */
arb_position arb_swap_colors(const arb_position *position);

/* Files a and h change places. Castling is not symmetric, so the rights are dropped. */
arb_position arb_mirror_files(const arb_position *position);

ARB_END_API

#endif
