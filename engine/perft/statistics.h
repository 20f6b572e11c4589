/* Sorting the last moves of a count by kind. */
#ifndef ENGINE_PERFT_STATISTICS_H
#define ENGINE_PERFT_STATISTICS_H

#include <arbiter/perft.h>

/* Adds each legal move of `state` to `statistics`, and returns how many there are. */
uint64_t arb_statistics_tally(const arb_state *state, arb_perft_statistics *statistics);

void arb_statistics_add(arb_perft_statistics *sum, const arb_perft_statistics *part);

#endif
