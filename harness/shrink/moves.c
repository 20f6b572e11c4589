/* Fewer moves: starting later, ending sooner, and leaving some out. */
#include "harness/shrink/shrinker.h"

enum { FARTHEST_PARTNER = 9, LONGEST_FOR_PAIRS = 200 };

static const Case *best_case(const Shrinker *shrinker) {
    return &shrinker->best->test_case;
}

static bool try_plies(Shrinker *shrinker, size_t first, size_t end) {
    const Case *best = best_case(shrinker);
    arb_state state;
    arb_position start;
    case_state_at(best, first, shrinker->goal->backend, &state);
    arb_store(&state, &start);
    Case *test_case = new_candidate(shrinker, &start);
    for (size_t ply = first; ply < end; ply++)
        case_push(test_case, best->moves[ply]);
    return try_candidate(shrinker);
}

static bool trim(Shrinker *shrinker, bool at_start) {
    const Case *best = best_case(shrinker);
    const size_t length = best->length;
    for (size_t step = length; step > 0; step = step > 4 ? (step + 1) / 2 : step - 1)
        while (step <= best->length && (at_start ? try_plies(shrinker, step, best->length)
                                                 : try_plies(shrinker, 0, best->length - step))) {
        }
    return best->length < length;
}

/* Each side leaves out `count` of its moves, from the given plies on, and any that then become
 * impossible. The last move stays, since it is usually the point. */
static bool try_without(Shrinker *shrinker, size_t one_side, size_t other_side, size_t count) {
    const Case *best = best_case(shrinker);
    size_t next[2] = {0, 1};
    size_t gaps[2];
    gaps[one_side % 2] = one_side;
    gaps[other_side % 2] = other_side;
    Case *test_case = new_candidate(shrinker, &best->start);
    arb_state state;
    arb_load_valid(&state, shrinker->goal->backend, &best->start);
    for (size_t side = 0; next[side] < best->length;) {
        const size_t ply = next[side];
        next[side] += 2;
        if ((ply >= gaps[side] && ply < gaps[side] + 2 * count) ||
            !arb_is_legal(&state, best->moves[ply]))
            continue;
        case_push(test_case, best->moves[ply]);
        arb_play(&state, best->moves[ply], &state);
        side = 1 - side;
    }
    const bool ends_alike = next[0] >= best->length && next[1] >= best->length &&
                            test_case->length % 2 == best->length % 2;
    return ends_alike && try_candidate(shrinker);
}

bool pass_leave_out_moves(Shrinker *shrinker) {
    const Case *best = best_case(shrinker);
    const size_t length = best->length;
    for (size_t count = length / 2; count > 0; count = count > 3 ? count / 2 : count - 1) {
        if (length > LONGEST_FOR_PAIRS && count < length / 32)
            break; /* a game that is still this long needs its length */
        for (size_t ply = 0; ply + 2 * count <= best->length && !is_spent(shrinker);)
            ply += try_without(shrinker, ply, ply + 1, count) ? 0 : count > 3 ? count : 1;
    }
    for (size_t ply = 0; ply < best->length && best->length <= LONGEST_FOR_PAIRS; ply++)
        for (size_t distance = 3; distance <= FARTHEST_PARTNER && ply + distance < best->length;
             distance += 2)
            if (!is_spent(shrinker) && try_without(shrinker, ply, ply + distance, 1))
                distance = 1;
    return best->length < length;
}

bool pass_start_later(Shrinker *shrinker) {
    return trim(shrinker, true);
}

bool pass_end_sooner(Shrinker *shrinker) {
    return trim(shrinker, false);
}
