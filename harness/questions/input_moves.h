/* What the two questions that give the subject a move, legal or nearly legal, share. */
#ifndef HARNESS_QUESTIONS_INPUT_MOVES_H
#define HARNESS_QUESTIONS_INPUT_MOVES_H

#include "harness/questions/position.h"
#include "harness/rules/ruling.h"

/* Rare features are likelier. False if nothing can be tried. */
bool pick_attempt(const Scene *scene, bool is_san, Random *random, Attempt *chosen);

/* Whether another piece's move to that square is written alike, but for origin or letter case. */
bool has_twin(const Scene *scene, Attempt attempt);

/* The text was the legal `move`, which the subject must have accepted and played. */
void compare_played(Comparison *comparison, arb_move move);

#endif
