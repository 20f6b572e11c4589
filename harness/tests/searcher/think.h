/* One `go`: iterative deepening, with its `info` lines and its `bestmove`. */
#ifndef SEARCHER_THINK_H
#define SEARCHER_THINK_H

#include "search.h"

typedef struct {
    Search search;
    int depth_limit;
    bool infinite;
    bool chess960;
    /* Both outlive the search, so that a fault can play them again. */
    arb_move best, ponder;
} Thinker;

void think(Thinker *thinker);

#endif
