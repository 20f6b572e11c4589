/* The legal moves, and what other questions share of reading a list of them in any notation. */
#ifndef HARNESS_QUESTIONS_MOVES_H
#define HARNESS_QUESTIONS_MOVES_H

#include "harness/questions/question.h"
#include "harness/rules/ruling.h"

void compare_moves(Comparison *comparison);

bool read_coordinates(const arb_position *position, const char *text, Attempt *attempt);

/* The legal move that a listed text names, or ARB_NO_MOVE. */
arb_move listed_move(const arb_position *position, const arb_move_list *legal, const char *text);

#endif
