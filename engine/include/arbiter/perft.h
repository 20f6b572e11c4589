/* Counting the move sequences of a given length: on many threads, with a table, on any backend.
 * A call owns its threads and its table, and remembers nothing once it returns. */
#ifndef ARBITER_PERFT_H
#define ARBITER_PERFT_H

#include "state.h"

ARB_BEGIN_API

enum { ARB_PERFT_MAX_DEPTH = 64, ARB_PERFT_MAX_THREADS = 1024 };

/* All zero is one thread, no table and no statistics. */
typedef struct {
    unsigned threads;   /* the caller's included; fewer run if the system refuses some */
    size_t table_bytes; /* an upper bound; a shallow count takes less */
    bool statistics;    /* plays every last move and uses no table, so it is far slower */
    /* Optional. Called often and from every thread; true ends the count. */
    bool (*cancelled)(void *context);
    void *context;
    /* Optional. Sees the table before it is touched, say to ask the system for huge pages. */
    void (*prepare_table)(void *memory, size_t bytes);
} arb_perft_options;

/* Of the last moves of all sequences. */
typedef struct {
    uint64_t captures; /* en passant included */
    uint64_t en_passant;
    uint64_t castlings;
    uint64_t promotions;
    uint64_t checks;            /* of every kind, mates included */
    uint64_t discovered_checks; /* by one piece, which did not move */
    uint64_t double_checks;
    uint64_t checkmates;
} arb_perft_statistics;

typedef struct {
    uint64_t nodes;
    arb_move_list moves;                /* the first moves; none at depth 0 */
    uint64_t move_nodes[ARB_MAX_MOVES]; /* the sequences that start with each of them */
    arb_perft_statistics statistics;    /* zero unless asked for */
} arb_perft_result;

/* `options` may be NULL. Fails with ARB_ERROR_LIMIT for a depth or a number of threads above its
 * maximum, ARB_ERROR_OVERFLOW for a count past 64 bits, ARB_ERROR_MEMORY or ARB_ERROR_CANCELLED. */
bool arb_perft(const arb_state *state, unsigned depth, const arb_perft_options *options,
               arb_perft_result *result, arb_error *error);

ARB_END_API

#endif
