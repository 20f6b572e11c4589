/* Moves for people to read, including those that only a faulty subject would list. */
#ifndef REPORTS_MOVE_TEXT_H
#define REPORTS_MOVE_TEXT_H

#include "harness/rules/case.h"

/* Coordinates such as e7e8q as a move, legal or not; ARB_NO_MOVE for any other text. */
arb_move move_from_coordinates(const char *text);

/* Adds "e1g1 (O-O)", or `text` alone if it moves no piece of the valid `position`. */
void move_add_with_san(const arb_position *position, const char *text, Text *out);

/* Adds the legal `move` in SAN, after its number if it is White's or `numbered`: "12... Nf6". */
void move_add_numbered(const arb_position *position, arb_move move, bool numbered, Text *out);

/* Adds the moves in numbered SAN. Of more than `most`, the middle ones are only counted. */
void moves_add_san(const Case *test_case, size_t most, Text *out);

#endif
