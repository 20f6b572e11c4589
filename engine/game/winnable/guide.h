/* How far a position looks from a helpmate. It orders the search and decides nothing. */
#ifndef ENGINE_GAME_WINNABLE_GUIDE_H
#define ENGINE_GAME_WINNABLE_GUIDE_H

#include "engine/game/winnable/board.h"

int arb_mate_distance(const Board *board, arb_color winner);

#endif
