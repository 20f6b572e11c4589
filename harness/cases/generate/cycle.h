/* Making a case longer with moves that bring the pieces back to where they stand. */
#ifndef HARNESS_CASES_GENERATE_CYCLE_H
#define HARNESS_CASES_GENERATE_CYCLE_H

#include "harness/rules/case.h"
#include "harness/support/random.h"

typedef enum {
    EXCHANGE_NONE,
    EXCHANGE_LIKE,  /* two like pieces change places: the same position (9.2.3) */
    EXCHANGE_UNLIKE /* the same squares are occupied, but it is another position */
} Exchange;

typedef struct {
    int plies; /* from 4; an odd number leaves the other side to move */
    Exchange exchange;
    bool keeps_rights;
} Cycle;

/* False, with the case as it was, if it finds no way. */
bool play_cycle(Case *test_case, Random *random, Cycle cycle);

#endif
