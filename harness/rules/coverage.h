/* Rule coverage: named situations, crossed with colour, wing, file, direction and piece, give
 * numbered cells. The numbers hold within one version only. */
#ifndef HARNESS_RULES_COVERAGE_H
#define HARNESS_RULES_COVERAGE_H

#include "harness/rules/case.h"
#include "harness/rules/ruling.h"

enum { MAX_CELLS = 8192, MAX_CELLS_OF_A_CASE = 1024 };

typedef struct {
    size_t count;
    uint16_t cells[MAX_CELLS_OF_A_CASE]; /* may repeat */
} CellList;

/* The cells at the end of `test_case`: of its position, and of how play came there. */
void coverage_observe(const Case *test_case, CellList *list);

/* Adds to `list` the cells of how play came to the end of the case, and of just those moves. */
void coverage_add_attempts(const Case *test_case, const Attempt attempts[], size_t count,
                           CellList *list);

/* The cells that ordinary positions can have. */
size_t coverage_cell_total(void);

#endif
