/* A small search, for playing an engine that has no perft. */
#ifndef FAULTY_SEARCH_H
#define FAULTY_SEARCH_H

#include "game.h"

/* Alpha-beta on material, by make and unmake. `only` has the moves to choose from, as text with
 * spaces between, or is NULL for all. Writes "(none)" if there is no move. */
void search(const Game *game, int depth, const char *only, char best[MOVE_TEXT_SIZE]);

#endif
