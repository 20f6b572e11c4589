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

/* The same position with the colours swapped and the board turned over. */
arb_position arb_swap_colors(const arb_position *position);

/* Files a and h change places. Keeps the rules only where no castling right remains. */
arb_position arb_mirror_files(const arb_position *position);

ARB_END_API

#endif
