/* What only AFL++ needs. It has no extra counters, so each cell is made known to its runtime as one
 * more edge, the way that instrumented code does it. */
#include "fuzz/entry/entry.h"

void register_edges(uint32_t *first, uint32_t *end) __asm__("__sanitizer_cov_trace_pc_guard_init");
void count_edge(uint32_t *edge) __asm__("__sanitizer_cov_trace_pc_guard");

/* Code that AFL++ 4.04 has instrumented may read past the end of its own section of edges, and use
 * what it finds as an index. The linker puts this section next, so that it finds a valid one. */
__attribute__((section("cell_edges"))) static uint32_t edges[MAX_CELLS];

/* As early as the compiler's own, since the runtime then sizes its map. */
__attribute__((constructor(101))) static void register_cells(void) {
    register_edges(edges, edges + coverage_cell_total());
}

void entry_count_cell(uint16_t cell) {
    count_edge(&edges[cell]);
}
