/* For testing keys: positions that differ in a single respect, and two ways to the same one. */
#ifndef HARNESS_CASES_GENERATE_NEIGHBOURS_H
#define HARNESS_CASES_GENERATE_NEIGHBOURS_H

#include "harness/rules/case.h"

#include <arbiter/position.h>

/* A number below CHANGE_COUNT. In order: the side to move, each set of rights, each en passant
 * file, and each piece, or none, on each square. Putting a king moves it there. */
typedef uint16_t Change;
enum { FIRST_RIGHTS_CHANGE = 1, FIRST_EN_PASSANT_CHANGE = 17, FIRST_BOARD_CHANGE = 26 };
enum { CHANGE_COUNT = FIRST_BOARD_CHANGE + 13 * 64 };

/* The result may be invalid. */
void apply_change(arb_position *position, Change change);

/* Whether neither of the two undoes a part of the other. */
bool changes_are_independent(Change one, Change other);

/* Positions whose neighbours have, between them, every piece on every square, every set of rights
 * and every en passant file. */
enum { SURVEY_BASES = 4 };
arb_position survey_base(unsigned index);

/* Whether two valid positions are different under 9.2.3. */
bool positions_differ(const arb_position *one, const arb_position *other);

/* The case with two of its last moves exchanged. False if no such order gives the same end,
 * counters included. */
bool transpose(const Case *test_case, Case *transposed);

#endif
