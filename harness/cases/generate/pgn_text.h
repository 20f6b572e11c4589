/* A case as one game of PGN. The text depends on the case and the recipe alone, so that shrinking
 * either shrinks the game. */
#ifndef HARNESS_CASES_GENERATE_PGN_TEXT_H
#define HARNESS_CASES_GENERATE_PGN_TEXT_H

#include "harness/cases/generate/pgn_recipe.h"
#include "harness/rules/case.h"

/* Adds the game to `pgn`. The empty recipe gives export format. */
void pgn_compose(const Case *test_case, const char *recipe, Text *pgn);

#endif
