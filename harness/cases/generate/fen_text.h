/* FENs for a library that validates them: valid ones that are easily taken for invalid, and ones
 * with a defect in one field. */
#ifndef HARNESS_CASES_GENERATE_FEN_TEXT_H
#define HARNESS_CASES_GENERATE_FEN_TEXT_H

#include "harness/cases/fen_defect.h"
#include "harness/support/random.h"

/* A position of standard chess that a game can reach: a double check, a check by a special move,
 * a pawn that has just advanced two squares, or much promoted material. */
arb_position rare_position(Random *random);

/* Spoils a valid position's FEN, each kind of defect about as often as any other. */
void fen_spoil(const arb_position *position, Random *random, char text[ARB_FEN_SIZE]);

/* The FEN, sound or not, made simpler in the way numbered `index`. False past the last way. */
bool fen_simplify(const char *text, size_t index, char simpler[ARB_FEN_SIZE]);

#endif
