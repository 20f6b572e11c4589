/* Cases of a chosen size, for measuring limits. Each is the same on every run, and replaces what
 * `game` held. */
#ifndef HARNESS_CASES_GENERATE_EXTREMES_H
#define HARNESS_CASES_GENERATE_EXTREMES_H

#include "harness/rules/case.h"

enum { LARGEST_ARMY = 10, MOST_LEGAL_MOVES = 218 };

/* A game from the start with no capture, check or repetition, if they can be avoided. A pawn steps
 * when the halfmove clock reaches `clock`. */
void play_calmly(Case *game, size_t plies, unsigned clock);

/* So many white pieces of one kind, packed together so that they have few moves. */
void set_up_army(Case *game, arb_piece_type type, unsigned count, arb_color turn);

/* A position in which White has so many legal moves, from 40 up. */
void set_up_wide_position(Case *game, unsigned moves);

void set_up_fen(Case *game, const char *fen);

/* 0 for a position that no game reaches. */
uint64_t count_ordinary_moves(const arb_position *position);

#endif
