#include "engine/perft/walk.h"

#include "engine/core/backend.h"
#include "engine/perft/statistics.h"

static bool has_failed(Walk *walk) {
    return atomic_load_explicit(&walk->failure, memory_order_relaxed) != ARB_OK;
}

static bool must_stop(Walk *walk) {
    if (walk->options.cancelled && walk->options.cancelled(walk->options.context))
        walk->failure = ARB_ERROR_CANCELLED;
    return has_failed(walk);
}

void arb_walk_add(Walk *walk, uint64_t *sum, uint64_t part) {
    if (__builtin_add_overflow(*sum, part, sum))
        walk->failure = ARB_ERROR_OVERFLOW;
}

static uint64_t walk_plainly(Walk *walk, const arb_state *state, unsigned depth,
                             arb_perft_statistics *statistics) {
    if (depth >= WHOLE_DEPTH && must_stop(walk))
        return 0;
    if (walk->options.statistics && depth == 1)
        return arb_statistics_tally(state, statistics);
    if (depth <= (walk->options.statistics ? 0 : WHOLE_DEPTH))
        return arb_count(state, depth);
    arb_move_list list;
    arb_legal_moves(state, &list);
    uint64_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        arb_state next;
        arb_play(state, list.moves[i], &next);
        arb_walk_add(walk, &total, walk_plainly(walk, &next, depth - 1, statistics));
    }
    return total;
}

/* Sibling positions. All are made before any is looked up, so that memory fetches their buckets at
 * the same time. */
typedef struct {
    size_t count;
    arb_state states[ARB_MOST_AT_ONCE];
    Slot slots[ARB_MOST_AT_ONCE];
} Siblings;

static void count_two_plies_singly(const arb_state *const states[], size_t how_many,
                                   uint64_t counts[]) {
    for (size_t i = 0; i < how_many; i++)
        counts[i] = arb_count(states[i], 2);
}

/* The lowest level of the table, where the backend counts all that are missing in one go. */
static uint64_t sum_two_plies(const arb_backend *backend, const Siblings *siblings) {
    const arb_state *missing[ARB_MOST_AT_ONCE];
    Slot slots[ARB_MOST_AT_ONCE];
    uint64_t counts[ARB_MOST_AT_ONCE], total = 0;
    size_t misses = 0;
    for (size_t i = 0; i < siblings->count; i++) {
        const uint64_t found = arb_table_find(siblings->slots[i]);
        total += found;
        missing[misses] = &siblings->states[i];
        slots[misses] = siblings->slots[i];
        misses += found == 0;
    }
    (backend->count_two_plies ? backend->count_two_plies : count_two_plies_singly)(missing, misses,
                                                                                   counts);
    for (size_t i = 0; i < misses; i++) {
        arb_table_keep(slots[i], counts[i]);
        total += counts[i];
    }
    return total;
}

static void make_siblings(const Table *table, const arb_state *parent, const arb_move *moves,
                          size_t count, unsigned depth, Siblings *siblings) {
    siblings->count = count < ARB_MOST_AT_ONCE ? count : ARB_MOST_AT_ONCE;
    for (size_t i = 0; i < siblings->count; i++)
        arb_play(parent, moves[i], &siblings->states[i]);
    for (size_t i = 0; i < siblings->count; i++)
        siblings->slots[i] = arb_table_slot(table, &siblings->states[i], depth);
    for (size_t i = 0; i < siblings->count; i++)
        __builtin_prefetch(siblings->slots[i].bucket);
}

/* For a depth above TABLE_LEAST_DEPTH. */
static uint64_t walk_with_table(Walk *walk, const arb_state *state, unsigned depth, Slot slot) {
    uint64_t total = arb_table_find(slot);
    if (total || must_stop(walk))
        return total;
    arb_move_list list;
    Siblings children;
    arb_legal_moves(state, &list);
    for (size_t done = 0; done < list.count; done += children.count) {
        make_siblings(&walk->table, state, list.moves + done, list.count - done, depth - 1,
                      &children);
        if (depth - 1 == TABLE_LEAST_DEPTH)
            total += sum_two_plies(state->backend, &children);
        else
            for (size_t i = 0; i < children.count; i++)
                arb_walk_add(
                    walk, &total,
                    walk_with_table(walk, &children.states[i], depth - 1, children.slots[i]));
    }
    arb_table_keep(slot, total);
    return total;
}

uint64_t arb_walk(Walk *walk, const arb_state *state, unsigned depth,
                  arb_perft_statistics *statistics) {
    if (walk->table.buckets)
        return walk_with_table(walk, state, depth, arb_table_slot(&walk->table, state, depth));
    return walk_plainly(walk, state, depth, statistics);
}
