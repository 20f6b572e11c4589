/* The last two plies of a count, fused. No move is listed: each set of targets turns straight into
 * boards, which wait in a queue to have their moves counted several at a time. */
#ifndef ENGINE_BITBOARD_BATCH_H
#define ENGINE_BITBOARD_BATCH_H

#include "engine/bitboard/influence.h"
#include "engine/bitboard/path.h"
#include "engine/bitboard/queue.h"

/* What sets the vector paths apart. */
typedef struct {
    bool reuse; /* the moves that influence.h clears share one count of the replies */
    void (*sum_replies)(Queue *queue);
} Counting;

/* One position whose moves are being queued. */
typedef struct {
    Queue *queue;
    size_t length;
    const Board *board;
    Halves passed; /* the board if the mover could pass */
    Influence influence;
    unsigned unnoticed;  /* moves with as many replies as `passed` */
    unsigned en_passant; /* replies that tally.h leaves out */
} Parent;

INLINE void enqueue(Parent *parent, Halves board, unsigned weight) {
    store_halves(&parent->queue->boards[parent->length], board);
    parent->queue->weights[parent->length++] = weight;
}

/* With only the rights that tally.h wants. */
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
            parent->en_passant += count_en_passant(board, first(set));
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

/* Returns the replies that are en passant captures. */
static unsigned queue_children(Queue *queue, const Board *board, bool reuse) {
    const Influence everything = {EVERYWHERE, EVERYWHERE, EVERYWHERE, EVERYWHERE, EVERYWHERE};
    Parent parent = {
        .queue = queue,
        .length = queue->length,
        .board = board,
        .passed = after_passing(board),
        .influence = reuse ? find_influence(board) : everything,
    };
    queue->kings |= turned(board->enemy & board->kings);
    generate(board, (Sink){queue_piece, queue_pawns, queue_special}, &parent);
    enqueue(&parent, parent.passed, parent.unnoticed);
    queue->length = parent.length - (parent.unnoticed == 0);
    return parent.en_passant;
}

OUT_OF_LINE void count_two_plies(const Board *const boards[], size_t how_many, uint64_t counts[],
                                 const Counting *counting) {
    Queue queue;
    size_t ends[ARB_MOST_AT_ONCE];
    for (size_t queued = 0, counted = 0; counted < how_many;) {
        queue.kings = 0;
        for (queue.length = 0; queued < how_many && queue.length < COUNT_AT; queued++) {
            counts[queued] = queue_children(&queue, boards[queued], counting->reuse);
            ends[queued] = queue.length;
        }
        counting->sum_replies(&queue);
        for (size_t start = 0; counted < queued; start = ends[counted++])
            counts[counted] += queue.sums[ends[counted]] - queue.sums[start];
    }
}

/* For a depth of at least 3. */
static uint64_t count_deeply(const Board *board, unsigned depth, const Counting *counting) {
    arb_move_list list;
    list_moves(board, 0, &list);
    uint64_t total = 0;
    for (size_t left = list.count; left;) {
        Board children[ARB_MOST_AT_ONCE];
        const Board *boards[ARB_MOST_AT_ONCE];
        uint64_t counts[ARB_MOST_AT_ONCE];
        size_t how_many = 0;
        for (; left && how_many < ARB_MOST_AT_ONCE; how_many++) {
            play(board, list.moves[--left], &children[how_many]);
            boards[how_many] = &children[how_many];
        }
        if (depth == 3)
            count_two_plies(boards, how_many, counts, counting);
        for (size_t i = 0; i < how_many; i++)
            total += depth == 3 ? counts[i] : count_deeply(boards[i], depth - 1, counting);
    }
    return total;
}

INLINE void count_states(const arb_state *const states[], size_t how_many, uint64_t counts[],
                         const Counting *counting) {
    const Board *boards[ARB_MOST_AT_ONCE];
    for (size_t i = 0; i < how_many; i++)
        boards[i] = &encoding_of(states[i])->board;
    count_two_plies(boards, how_many, counts, counting);
}

INLINE uint64_t count_in_batches(const arb_state *state, unsigned depth, const Counting *counting) {
    if (depth < 2)
        return path_count(state, depth);
    if (depth > 2)
        return count_deeply(&encoding_of(state)->board, depth, counting);
    uint64_t count;
    count_states(&state, 1, &count, counting);
    return count;
}

#endif
