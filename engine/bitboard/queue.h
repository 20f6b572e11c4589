/* Boards that wait to have their moves counted: batch.h fills the queue and tally.h sums it up. */
#ifndef ENGINE_BITBOARD_QUEUE_H
#define ENGINE_BITBOARD_QUEUE_H

#include "engine/bitboard/board.h"

/* The queue is counted while it still fits the first-level cache. */
enum { MOST_LANES = 8, COUNT_AT = 192, QUEUE_SIZE = COUNT_AT + ARB_MAX_MOVES + MOST_LANES };

typedef struct {
    _Alignas(sizeof(Board)) Board boards[QUEUE_SIZE];
    uint32_t weights[QUEUE_SIZE];  /* how many moves each board stands for */
    uint32_t sums[QUEUE_SIZE + 1]; /* of the replies to all the moves before each board */
    size_t length;
    Bitboard kings; /* each square on which a board has the king of the side to move */
} Queue;

/* Fills in `sums`, eight boards at a time. */
void arb_bitboard_sum_replies_avx512(Queue *queue);

#endif
