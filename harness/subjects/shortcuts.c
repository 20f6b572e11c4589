#include "harness/subjects/shortcuts.h"

#include "engine/perft/walk.h"
#include "harness/support/memory.h"

/* Small, since every count makes its own. arb_perft opens none for a shallow count, which could
 * not gain from it; here it is always opened as for a deep one. */
enum { TABLE_BYTES = 1 << 16, AS_FOR_DEPTH = ARB_PERFT_MAX_DEPTH };

static const arb_backend *base_of(const arb_state *state) {
    return ((const Shortcuts *)state->backend)->base();
}

static void load(arb_state *state, const arb_position *position) {
    base_of(state)->load(state, position);
}

static arb_piece piece_on(const arb_state *state, arb_square square) {
    return base_of(state)->piece_on(state, square);
}

static void play(const arb_state *state, arb_move move, arb_state *next) {
    base_of(state)->play(state, move, next);
}

static bool in_check(const arb_state *state) {
    return base_of(state)->in_check(state);
}

static void store_square_by_square(const arb_state *state, arb_position *position) {
    const arb_backend *base = base_of(state);
    base->store(state, position);
    for (arb_square square = 0; square < 64; square++)
        position->board[square] = base->piece_on(state, square);
}

/* Castling arrives at no one square, so it is taken from the usual list. */
static void list_square_by_square(const arb_state *state, arb_move_list *list) {
    const arb_backend *base = base_of(state);
    base->legal_moves(state, list);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (arb_kind_of(list->moves[i]) == ARB_CASTLING)
            list->moves[count++] = list->moves[i];
    for (arb_piece_type type = ARB_PAWN; type <= ARB_KING; type++)
        for (arb_square to = 0; to < 64 && count + ARB_MAX_ARRIVALS <= ARB_MAX_MOVES; to++)
            count += base->moves_to(state, type, to, list->moves + count);
    list->count = count;
}

static uint64_t count_with_table(const arb_state *state, unsigned depth) {
    Walk walk = {.failure = ARB_OK};
    if (!arb_table_open(&walk.table, TABLE_BYTES, AS_FOR_DEPTH, NULL))
        out_of_memory();
    const uint64_t nodes = arb_walk(&walk, state, depth, NULL);
    arb_table_close(&walk.table);
    return nodes;
}

static uint64_t count(const arb_state *state, unsigned depth) {
    if (depth == 1) {
        arb_move_list list;
        list_square_by_square(state, &list);
        return list.count;
    }
    arb_state plain = *state;
    plain.backend = base_of(state);
    return depth > TABLE_LEAST_DEPTH ? count_with_table(&plain, depth) : arb_count(&plain, depth);
}

const Shortcuts BITBOARD_SHORTCUTS = {
    .backend = {.name = "shortcuts",
                .load = load,
                .store = store_square_by_square,
                .piece_on = piece_on,
                .legal_moves = list_square_by_square,
                .play = play,
                .in_check = in_check,
                .count = count},
    .base = arb_bitboard,
};

const arb_backend *bitboard_on_trial(size_t index) {
    const arb_backend *path = arb_bitboard_path(index);
    return !path && arb_bitboard_path(index - 1) ? &BITBOARD_SHORTCUTS.backend : path;
}
