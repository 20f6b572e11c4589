/* Choosing the cases about which a plugin is asked everything, which costs as much as ten or more
 * lists of moves. Each situation of rule coverage is due the same share of the cases so far, split
 * among its cells. So a rare one is always asked about, and a common one now and then. */
#ifndef FUZZ_QUOTAS_H
#define FUZZ_QUOTAS_H

#include "harness/rules/coverage.h"

/* They start as {0}, and quotas_free ends them. */
typedef struct {
    uint64_t cases;
    uint64_t next_due[MAX_CELLS]; /* a cell is due again once there have been more cases */
    Case last, before_last;
    bool picked_last;
} Quotas;

/* Counts the case, which has those cells. True if it is to be asked everything. The same case twice
 * in a row gets the same answer, since AFL++ repeats a new input and expects the same coverage. */
bool quotas_pick(Quotas *quotas, const Case *test_case, const CellList *list);

void quotas_free(Quotas *quotas);

#endif
