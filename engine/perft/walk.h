/* One thread's walk through a subtree. */
#ifndef ENGINE_PERFT_WALK_H
#define ENGINE_PERFT_WALK_H

#include "engine/perft/table.h"

#include <arbiter/perft.h>

/* What the threads of one count share. */
typedef struct {
    arb_perft_options options;
    Table table;
    _Atomic arb_error_code failure; /* once set, every count is meaningless */
} Walk;

/* The deepest subtree that is left to the backend in one piece, and so cannot be cancelled. */
enum { WHOLE_DEPTH = 3 };

/* `statistics` is added to if the options ask for them. */
uint64_t arb_walk(Walk *walk, const arb_state *state, unsigned depth,
                  arb_perft_statistics *statistics);

/* A sum past 64 bits fails the walk. */
void arb_walk_add(Walk *walk, uint64_t *sum, uint64_t part);

#endif
