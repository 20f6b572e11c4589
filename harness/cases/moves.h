/* A list of moves as people type it: UCI or SAN, with or without move numbers. */
#ifndef HARNESS_CASES_MOVES_H
#define HARNESS_CASES_MOVES_H

#include "harness/rules/case.h"

#include <arbiter/san.h>

/* Plays `moves` from the end of `test_case`. Piece letters are read in `language`, or else in the
 * first language that has them all. On failure `test_case` holds the moves before the bad one. */
bool case_play_text(Case *test_case, const char *moves, arb_language language, arb_error *error);

#endif
