/* A position packed small and without its counters, so that a search can keep millions and compare
 * them exactly. The moves come from the bitboard backend. */
#ifndef ENGINE_GAME_WINNABLE_BOARD_H
#define ENGINE_GAME_WINNABLE_BOARD_H

#include "engine/game/winnable/squares.h"

#include <arbiter/state.h>

typedef struct {
    Squares planes[4];     /* plane n holds bit n of each square's arb_piece */
    uint8_t castling[2];   /* by colour: a bit for the file of each rook with the right */
    arb_square en_passant; /* only where the capture is legal */
    uint8_t turn;
} Board;

/* Also loads `state`. */
void arb_board_from(Board *board, arb_state *state, const arb_position *position);

void arb_board_load(const Board *board, arb_state *state);

/* `state` holds the same position as `board`. */
void arb_board_play(const Board *board, const arb_state *state, arb_move move, Board *next);

static inline Squares board_occupied(const Board *board) {
    return board->planes[0] | board->planes[1] | board->planes[2];
}

static inline Squares board_side(const Board *board, arb_color color) {
    return color == ARB_BLACK ? board->planes[3] : board_occupied(board) ^ board->planes[3];
}

static inline Squares board_type(const Board *board, arb_piece_type type) {
    return (type & 1 ? board->planes[0] : ~board->planes[0]) &
           (type & 2 ? board->planes[1] : ~board->planes[1]) &
           (type & 4 ? board->planes[2] : ~board->planes[2]);
}

static inline Squares board_pieces(const Board *board, arb_color color, arb_piece_type type) {
    return board_type(board, type) & (color == ARB_BLACK ? board->planes[3] : ~board->planes[3]);
}

static inline arb_piece board_piece_on(const Board *board, arb_square square) {
    return (arb_piece)((board->planes[0] >> square & 1) | (board->planes[1] >> square & 1) << 1 |
                       (board->planes[2] >> square & 1) << 2 |
                       (board->planes[3] >> square & 1) << 3);
}

static inline Squares board_castling_rooks(const Board *board, arb_color color) {
    return (Squares)board->castling[color] << (color == ARB_WHITE ? 0 : 56);
}

static inline uint32_t board_rights(const Board *board) {
    return (uint32_t)board->castling[0] | (uint32_t)board->castling[1] << 8 |
           (uint32_t)board->en_passant << 16 | (uint32_t)board->turn << 24;
}

static inline bool board_equal(const Board *a, const Board *b) {
    return a->planes[0] == b->planes[0] && a->planes[1] == b->planes[1] &&
           a->planes[2] == b->planes[2] && a->planes[3] == b->planes[3] &&
           board_rights(a) == board_rights(b);
}

static inline uint64_t hash_in(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline uint32_t board_hash(const Board *board) {
    uint64_t hash = hash_in(0, board_rights(board));
    for (int plane = 0; plane < 4; plane++)
        hash = hash_in(hash, board->planes[plane]);
    return (uint32_t)hash_in(hash, 0);
}

#endif
