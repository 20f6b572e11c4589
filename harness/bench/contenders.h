/* The things that the benchmark times. */
#ifndef HARNESS_BENCH_CONTENDERS_H
#define HARNESS_BENCH_CONTENDERS_H

#include "harness/bench/workloads.h"
#include "harness/subjects/subject.h"

#include <arbiter/perft.h>

typedef struct {
    uint64_t amount; /* nodes, or whatever else the table counts */
    double seconds;
} Sample;

typedef struct Contender Contender;

/* Does the work once and adds it to `sample`, or says in `problem` why not. */
typedef bool TimedWork(const Contender *contender, const arb_position *position, unsigned depth,
                       Sample *sample, Text *problem);

struct Contender {
    char name[24];
    TimedWork *work;
    unsigned plies_fewer; /* a slow contender gets a smaller tree */
    const arb_backend *backend;
    arb_perft_options options;
    Subject *peer;
    uint64_t cases;            /* for try_generated */
    const char *arguments[12]; /* for try_run; they end with NULL */
    bool in_processor_time;
};

TimedWork try_perft; /* arb_perft with `backend` and `options` */
TimedWork
    try_listing; /* lists the moves of the last ply, as Stockfish does, and plays all others */
TimedWork try_playing; /* plays the moves of the last ply too */
TimedWork try_peer;    /* asks `peer`, less the time that it takes over a count to depth 1 */
TimedWork try_run;     /* runs `arbiter` with `arguments`, as a new process */

/* These count the positions whose moves were listed, not nodes. */
TimedWork try_walk;      /* lists and plays every move of the tree on `backend` alone */
TimedWork try_check;     /* `arbiter check` on that tree */
TimedWork try_generated; /* `arbiter check` on its own cases, with `options.threads` jobs */

/* Cancelled by an interrupt, and with the table that `arbiter perft` would have. */
arb_perft_options perft_options(unsigned threads, size_t table_mb);

#endif
