/* The trees that the benchmark counts. Plain values that own nothing. */
#ifndef HARNESS_BENCH_WORKLOADS_H
#define HARNESS_BENCH_WORKLOADS_H

#include <arbiter/types.h>

enum { MOST_POSITIONS = 32, PUBLISHED_WORKLOADS = 6 };

typedef struct {
    const char *name;
    unsigned depth;
    size_t count;
    arb_position positions[MOST_POSITIONS];
} Workload;

/* The six positions of chessprogramming.org's Perft Results; the first is the start position. */
Workload published_workload(size_t index, bool quick);

/* Every twelfth position of five master games. */
Workload games_workload(bool quick);

/* Seeded Chess960 start positions, each after some random moves. */
Workload chess960_workload(bool quick);

/* One legal first move, so that splitting at the root would leave all threads but one idle. */
Workload lopsided_workload(bool quick);

#endif
