/* A list of moves as people type it: UCI or SAN, with or without move numbers. */
#ifndef HARNESS_CASES_MOVES_H
#define HARNESS_CASES_MOVES_H

#include "harness/cases/case.h"

#include <arbiter/san.h>

/* Plays `moves` from the end of `line`. Piece letters are read in `language`, or else in the first
 * language that has them all. On failure `line` holds the moves before the bad one. */
bool case_play_text(Case *line, const char *moves, arb_language language, arb_error *error);

#endif
