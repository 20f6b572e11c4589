/* The chess-aware mutator: it decodes an input, changes the case as a player would describe it,
 * and encodes it again. It keeps no state but the caller's. */
#ifndef FUZZ_MUTATOR_H
#define FUZZ_MUTATOR_H

#include "harness/cases/fuzz_input.h"
#include "harness/support/random.h"

/* Changes `bytes` in place and returns the new size, which is at most `capacity`. */
size_t mutate_input(uint8_t *bytes, size_t size, size_t capacity, size_t most_plies,
                    Random *random);

/* One change to a start position. It may leave it invalid, since decoding repairs it. */
void mutate_board(arb_position *position, Random *random);

#endif
