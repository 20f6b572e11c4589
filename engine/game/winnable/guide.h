/* How far a position looks from a helpmate. It orders the search and decides nothing. */
#ifndef ENGINE_GAME_WINNABLE_GUIDE_H
#define ENGINE_GAME_WINNABLE_GUIDE_H

#include "engine/game/winnable/board.h"

/* Never negative. */
typedef struct {
    int by_force;      /* the winner gets a queen and closes in */
    int by_smothering; /* the loser's own pieces hem its king in, in a corner */
} Distances;

Distances arb_mate_distances(const Board *board, arb_color winner);

#endif
