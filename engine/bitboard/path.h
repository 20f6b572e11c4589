/* The functions of an arb_backend. Each path's file includes this under its own instruction set. */
#ifndef ENGINE_BITBOARD_PATH_H
#define ENGINE_BITBOARD_PATH_H

#include "engine/bitboard/arrivals.h"
#include "engine/bitboard/play.h"
#include "engine/bitboard/store.h"

typedef struct {
    arb_move *end;
    unsigned turning;
} Listing;

INLINE void list_piece(void *context, Square from, Bitboard targets) {
    Listing *listing = context;
    const unsigned origin = from ^ listing->turning;
    for (; targets; targets = rest(targets))
        *listing->end++ = (arb_move)(origin ^ first(targets) << 6);
}

INLINE void list_pawns(void *context, unsigned step, Bitboard targets) {
    Listing *listing = context;
    for (; targets; targets = rest(targets))
        *listing->end++ = (arb_move)((first(targets) * 65 - step) ^ listing->turning);
}

INLINE void list_special(void *context, arb_move move) {
    Listing *listing = context;
    *listing->end++ = (arb_move)(move ^ listing->turning);
}

static void list_moves(const Board *board, unsigned turning, arb_move_list *list) {
    Listing listing = {list->moves, turning};
    generate(board, (Sink){list_piece, list_pawns, list_special}, &listing);
    list->count = (size_t)(listing.end - list->moves);
}

INLINE void tally_set(void *context, unsigned origin, Bitboard targets) {
    (void)origin;
    *(unsigned *)context += size(targets);
}

INLINE void tally_special(void *context, arb_move move) {
    (void)move;
    *(unsigned *)context += 1;
}

static unsigned count_moves(const Board *board) {
    unsigned total = 0;
    generate(board, (Sink){tally_set, tally_set, tally_special}, &total);
    return total;
}

static uint64_t count_below(const Board *board, unsigned depth) {
    if (depth == 1)
        return count_moves(board);
    arb_move_list list;
    list_moves(board, 0, &list);
    uint64_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        Board next;
        play(board, list.moves[i], &next);
        total += count_below(&next, depth - 1);
    }
    return total;
}

static uint64_t path_count(const arb_state *state, unsigned depth) {
    return depth ? count_below(&encoding_of(state)->board, depth) : 1;
}

static void path_legal_moves(const arb_state *state, arb_move_list *list) {
    list_moves(&encoding_of(state)->board, encoding_of(state)->turning, list);
}

INLINE uint32_t below_limit(uint32_t counter) {
    return counter < ARB_MAX_COUNTER ? counter : ARB_MAX_COUNTER;
}

static void path_play(const arb_state *state, arb_move real_move, arb_state *next_state) {
    const Encoding *now = encoding_of(state);
    Encoding *next = (Encoding *)next_state->encoding;
    const unsigned turning = now->turning;
    const arb_move move = (arb_move)(real_move ^ turning);
    const uint32_t resets_clock =
        (now->board.pawns >> arb_move_from(move) | now->board.enemy >> arb_move_to(move)) & 1;
    next->halfmove_clock = below_limit(now->halfmove_clock + 1) & (resets_clock - 1);
    next->fullmove_number = below_limit(now->fullmove_number + (turning != 0));
    next->turning = (uint16_t)(turning ^ BLACK_TURNING);
    next->chess960 = now->chess960;
    play(&now->board, move, &next->board);
}

static bool path_in_check(const arb_state *state) {
    const Board *board = &encoding_of(state)->board;
    return attackers(board, first(board->own & board->kings), board->own | board->enemy) != 0;
}

/* Whose turn it is does not matter, since the board is turned; nor does an en passant square that
 * no pawn attacks. The first three words tell the kinds of piece apart. */
static void path_identify(const arb_state *state, uint64_t words[ARB_IDENTITY_WORDS]) {
    const Board *board = &encoding_of(state)->board;
    words[0] = board->pawns | board->knights | board->kings;
    words[1] = board->diagonals | board->knights;
    words[2] = board->straights | board->kings;
    words[3] = board->own;
    words[4] = board->rights & (RANK_1 | RANK_8 | attacks_north(board->own & board->pawns));
}

#define PATH(path_name, count_function, two_plies_function)                                        \
    {                                                                                              \
        .name = (path_name), .load = arb_bitboard_load, .store = path_store,                       \
        .piece_on = arb_bitboard_piece_on, .legal_moves = path_legal_moves, .play = path_play,     \
        .in_check = path_in_check, .count = (count_function), .moves_to = path_moves_to,           \
        .identify = path_identify, .count_two_plies = (two_plies_function),                        \
    }

#endif
