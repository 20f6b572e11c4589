/* Counting by make and unmake. There is a cache only when one of its faults is on. */
#include "game.h"

typedef struct {
    uint64_t key, nodes;
} Entry;

enum { CACHE_SIZE = 1 << 16 };

static Entry cache[CACHE_SIZE];
static uint64_t searches; /* part of each key, which empties the cache between questions */

static uint64_t mix(uint64_t key, uint64_t value) {
    key = (key ^ value) * 0x9E3779B97F4A7C15;
    key = (key ^ key >> 32) * 0xD6E8FEB86659FD93;
    return key ^ key >> 32;
}

static uint64_t key_of(const Board *board, int depth) {
    uint64_t key =
        mix(1, ON(cache_outlives_position_and_ignores_side) ? 0 : searches * 2 + board->side);
    for (int piece = PAWN; piece <= piece_of(BLACK, KING); piece++)
        key = mix(key, board->by_piece[piece]);
    for (int right = 0; right < 4 && !ON(cache_ignores_rights); right++)
        key = mix(key, board->state.castling_rook[right / 2][right % 2]);
    key = mix(key, ON(cache_ignores_en_passant) ? 0 : board->state.en_passant);
    return mix(key, ON(cache_ignores_depth) ? 0 : depth);
}

static bool has_cache(void) {
    return ON(cache_ignores_en_passant) || ON(cache_ignores_rights) || ON(cache_ignores_depth) ||
           ON(cache_outlives_position_and_ignores_side);
}

static bool is_cut_off(const Board *board) {
    return (ON(no_moves_after_fifty_moves) && board->state.clock >= 100) ||
           (ON(no_moves_with_a_knight_each) && count_of(occupied(board)) == 4 &&
            pieces(board, WHITE, KNIGHT) && pieces(board, BLACK, KNIGHT));
}

static uint64_t perft(Board *board, int depth);

static uint64_t count_children(Board *board, int depth) {
    MoveList list;
    uint64_t nodes = 0;
    generate_moves(board, &list);
    for (int i = 0; i < list.count; i++) {
        Undo undo;
        if (!try_move(board, list.moves[i], &undo))
            continue;
        nodes += depth == 1 ? 1 : perft(board, depth - 1);
        unmake_move(board, list.moves[i], &undo);
    }
    return nodes;
}

static uint64_t perft(Board *board, int depth) {
    if (is_cut_off(board))
        return 0;
    if (!has_cache())
        return count_children(board, depth);
    const uint64_t key = key_of(board, depth);
    Entry *entry = &cache[key % CACHE_SIZE];
    if (entry->key != key)
        *entry = (Entry){key, count_children(board, depth)};
    return entry->nodes;
}

void divide(const Game *game, int depth, Division *division) {
    Board board = game->board;
    MoveList list;
    searches++;
    division->list.count = 0;
    division->total = depth < 1;
    if (depth < 1 || is_cut_off(&board) || (ON(no_moves_after_threefold) && occurrences(game) >= 3))
        return;
    generate_moves(&board, &list);
    for (int i = 0; i < list.count; i++) {
        Undo undo;
        if (!try_move(&board, list.moves[i], &undo))
            continue;
        const uint64_t nodes = depth == 1 ? 1 : perft(&board, depth - 1);
        unmake_move(&board, list.moves[i], &undo);
        division->nodes[division->list.count] = nodes;
        division->total += nodes;
        add_move(&division->list, list.moves[i]);
    }
}
