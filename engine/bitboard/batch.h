/* The last two plies of a count, fused. No move is listed: each set of targets turns straight into
 * boards, which wait in a queue to have their moves counted four at a time. */
#ifndef ENGINE_BITBOARD_BATCH_H
#define ENGINE_BITBOARD_BATCH_H

#include "engine/bitboard/influence.h"
#include "engine/bitboard/path.h"
#include "engine/bitboard/tally.h"

enum { DRAIN_AT = 64, QUEUE_SIZE = DRAIN_AT + ARB_MAX_MOVES + LANES };

typedef struct {
    _Alignas(sizeof(Board)) Board boards[QUEUE_SIZE];
    uint64_t weights[QUEUE_SIZE]; /* how many moves each board stands for */
    size_t length;
    uint64_t total;
} Queue;

/* One position whose moves are being queued. */
typedef struct {
    Queue *queue;
    size_t length;
    const Board *board;
    Halves passed; /* the board if the mover could pass */
    Influence influence;
    uint64_t unnoticed; /* moves with as many replies as `passed` */
} Parent;

INLINE void enqueue(Parent *parent, Halves board, uint64_t weight) {
    store_halves(&parent->queue->boards[parent->length], board);
    parent->queue->weights[parent->length++] = weight;
}

/* With only the rights that count_moves_of_four wants. */
INLINE Halves after_passing(const Board *board) {
    return turned_halves(with_rights(load_halves(board), board->rights & RANK_8));
}

INLINE Bitboard noticed_squares(const Board *board, const Influence *influence, Square from) {
    return (board->knights >> from & 1 ? influence->knight : 0) |
           (board->diagonals >> from & 1 ? influence->diagonal : 0) |
           (board->straights >> from & 1 ? influence->straight : 0) |
           (board->kings >> from & 1 ? influence->king : 0);
}

INLINE void queue_piece(void *context, Square from, Bitboard targets) {
    Parent *parent = context;
    const Bitboard noticed = noticed_squares(parent->board, &parent->influence, from);
    const Bitboard unnoticed = noticed >> from & 1 ? 0 : targets & ~noticed;
    parent->unnoticed += size(unnoticed);

    for (Bitboard set = turned(targets ^ unnoticed); set; set = rest(set))
        enqueue(parent, carry_halves(parent->passed, turned(bit(from)), set & -set), 1);
}

OUT_OF_LINE unsigned count_en_passant(const Board *board, Square to) {
    Board next;
    play_plain(board, to - 2 * NORTH, to, &next);
    return size(en_passant_captors(&next));
}

INLINE void queue_pawns(void *context, unsigned step, Bitboard targets) {
    Parent *parent = context;
    const Board *board = parent->board;
    Bitboard noticed = parent->influence.pawn | parent->influence.pawn << step;
    if (step == 2 * NORTH) {
        const Bitboard beside = attacks_south(board->enemy & board->pawns) << NORTH;
        for (Bitboard set = targets & beside; set; set = rest(set))
            parent->queue->total += count_en_passant(board, first(set));
    }
    if (step == NORTH || step == 2 * NORTH) {
        parent->unnoticed += size(targets & ~noticed);
        targets &= noticed;
    }
    const Lanes pawn = {0, EVERYWHERE, EVERYWHERE, 0};
    for (; targets; targets = rest(targets)) {
        const Bitboard to = targets & -targets;
        const Lanes target = every_lane(turned(to)), origin = every_lane(turned(to >> step));
        enqueue(parent,
                (Halves){(parent->passed.low & ~target) ^ (pawn & (origin | target)),
                         parent->passed.high & ~target},
                1);
    }
}

INLINE void queue_special(void *context, arb_move move) {
    Parent *parent = context;
    Board *next = &parent->queue->boards[parent->length];
    play_special(parent->board, move, next);
    next->rights &= RANK_1;
    parent->queue->weights[parent->length++] = 1;
}

/* Leaves fewer than LANES boards. */
OUT_OF_LINE void drain(Queue *queue) {
    Lanes total = every_lane(0);
    size_t left = queue->length;
    while (left >= LANES) {
        left -= LANES;
        total += (Lanes)_mm256_mul_epu32((__m256i)count_moves_of_four(&queue->boards[left]),
                                         (__m256i)load_lanes(&queue->weights[left]));
    }
    queue->length = left;
    queue->total += total[0] + total[1] + total[2] + total[3];
}

static void queue_children(Queue *queue, const Board *board, bool reuse) {
    const Influence everything = {EVERYWHERE, EVERYWHERE, EVERYWHERE, EVERYWHERE, EVERYWHERE};
    Parent parent = {
        .queue = queue,
        .length = queue->length,
        .board = board,
        .passed = after_passing(board),
        .influence = reuse ? find_influence(board) : everything,
    };
    generate(board, (Sink){queue_piece, queue_pawns, queue_special}, &parent);
    enqueue(&parent, parent.passed, parent.unnoticed);
    queue->length = parent.length - (parent.unnoticed == 0);
    if (queue->length >= DRAIN_AT)
        drain(queue);
}

static void queue_below(Queue *queue, const Board *board, unsigned depth, bool reuse) {
    if (depth == 2) {
        queue_children(queue, board, reuse);
        return;
    }
    arb_move_list list;
    list_moves(board, 0, &list);
    for (size_t i = 0; i < list.count; i++) {
        Board next;
        play(board, list.moves[i], &next);
        queue_below(queue, &next, depth - 1, reuse);
    }
}

/* With `reuse`, the moves that influence.h clears share one count of the replies. */
static uint64_t count_in_batches(const arb_state *state, unsigned depth, bool reuse) {
    if (depth < 2)
        return path_count(state, depth);
    const Board *board = &encoding_of(state)->board;
    Queue queue;
    queue.length = queue.total = 0;
    queue_below(&queue, board, depth, reuse);
    UNROLLED for (size_t spare = 0; spare < LANES - 1; spare++) {
        store_halves(&queue.boards[queue.length + spare], after_passing(board));
        queue.weights[queue.length + spare] = 0;
    }
    queue.length = (queue.length + LANES - 1) / LANES * LANES;
    drain(&queue);
    return queue.total;
}

#endif
