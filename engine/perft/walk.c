#include "engine/perft/walk.h"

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

static uint64_t walk_children(Walk *walk, const arb_state *state, unsigned depth);

static uint64_t look_up(Walk *walk, const arb_state *state, unsigned depth, Slot slot) {
    uint64_t count;
    if (arb_table_find(slot, &count))
        return count;
    count = depth > TABLE_LEAST_DEPTH ? walk_children(walk, state, depth) : arb_count(state, depth);
    arb_table_keep(slot, count);
    return count;
}

/* Several children are made before any is looked up, so that memory fetches their buckets
 * at the same time. */
static uint64_t walk_children(Walk *walk, const arb_state *state, unsigned depth) {
    enum { AT_ONCE = 32 };
    if (must_stop(walk))
        return 0;
    arb_move_list list;
    arb_legal_moves(state, &list);
    uint64_t total = 0;
    for (size_t done = 0; done < list.count; done += AT_ONCE) {
        const size_t count = list.count - done < AT_ONCE ? list.count - done : AT_ONCE;
        arb_state children[AT_ONCE];
        Slot slots[AT_ONCE];
        for (size_t i = 0; i < count; i++)
            arb_play(state, list.moves[done + i], &children[i]);
        for (size_t i = 0; i < count; i++)
            slots[i] = arb_table_slot(&walk->table, &children[i], depth - 1);
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(slots[i].bucket);
        for (size_t i = 0; i < count; i++)
            arb_walk_add(walk, &total, look_up(walk, &children[i], depth - 1, slots[i]));
    }
    return total;
}

uint64_t arb_walk(Walk *walk, const arb_state *state, unsigned depth,
                  arb_perft_statistics *statistics) {
    if (walk->table.buckets)
        return look_up(walk, state, depth, arb_table_slot(&walk->table, state, depth));
    return walk_plainly(walk, state, depth, statistics);
}
