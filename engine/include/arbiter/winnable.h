/* Whether a side can still mate by any series of legal moves: the question behind a dead position
 * (5.2.2), a resignation (5.1.2) and a fallen flag (6.9). Repetition and the move counters play no
 * part, and a side that has already mated counts as able to. Every position must be valid. */
#ifndef ARBITER_WINNABLE_H
#define ARBITER_WINNABLE_H

#include "error.h"

ARB_BEGIN_API

/* The quick form, for a game's status and result. True is proved; false proves nothing. It uses
 * no heap, and only a blocked or forced position costs more than a few move generations. */
bool arb_proved_unwinnable(const arb_position *position, arb_color winner);

/* The same for both sides. A stalemate is dead; a checkmate is not. */
bool arb_proved_dead(const arb_position *position);

typedef enum { ARB_UNDECIDED, ARB_CAN_MATE, ARB_CANNOT_MATE } arb_mate_verdict;

typedef struct {
    arb_mate_verdict verdict;
    uint64_t nodes;  /* the positions that the search kept */
    arb_move *moves; /* for ARB_CAN_MATE: a way to mate, replayed on the mailbox */
    size_t move_count;
} arb_winnability;

/* A search holds at most ARB_WINNABLE_NODE_BYTES for each node, and takes them as it goes. */
enum {
    ARB_WINNABLE_DEFAULT_NODES = 4000000,
    ARB_WINNABLE_MAX_NODES = 1000000000,
    ARB_WINNABLE_NODE_BYTES = 100
};

/* The full form: searches until it has an answer or holds `max_nodes` positions. The result
 * depends on the arguments alone. Fails on an invalid position and for want of memory. The caller
 * ends `result` with arb_winnability_free. */
bool arb_winnable(const arb_position *position, arb_color winner, uint64_t max_nodes,
                  arb_winnability *result, arb_error *error);

void arb_winnability_free(arb_winnability *result);

ARB_END_API

#endif
