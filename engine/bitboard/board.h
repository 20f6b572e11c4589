/* The bitboard encoding of a state. The board is turned over after every move, so the side to move
 * always plays up the board from rank 1 and no rule is written once for each colour. */
#ifndef ENGINE_BITBOARD_BOARD_H
#define ENGINE_BITBOARD_BOARD_H

#include "engine/bitboard/bits.h"
#include "engine/core/backend.h"

typedef struct {
    Bitboard own, enemy;
    Bitboard pawns, knights;
    Bitboard diagonals, straights; /* a queen is in both */
    Bitboard kings;
    Bitboard rights; /* the rooks that may castle, and on rank 6 the en passant square */
} Board;

typedef struct __attribute__((may_alias)) {
    Board board;
    uint32_t halfmove_clock, fullmove_number;
    uint16_t turning; /* xor with a move of the real board gives the move on `board`, and back */
    bool chess960;
} Encoding;

_Static_assert(sizeof(Encoding) <= sizeof((arb_state){0}.encoding), "the encoding must fit");

enum { BLACK_TURNING = 56 | 56 << 6 };

INLINE const Encoding *encoding_of(const arb_state *state) {
    return (const Encoding *)state->encoding;
}

INLINE Board turned_board(const Board *board) {
    return (Board){
        .own = turned(board->enemy),
        .enemy = turned(board->own),
        .pawns = turned(board->pawns),
        .knights = turned(board->knights),
        .diagonals = turned(board->diagonals),
        .straights = turned(board->straights),
        .kings = turned(board->kings),
        .rights = turned(board->rights),
    };
}

/* The four bits of an arb_piece, each as the set of squares that have it. */
typedef struct {
    Bitboard ones, twos, fours, black;
} PieceBits;

INLINE PieceBits piece_bits(const Encoding *encoding) {
    const Board *board = &encoding->board;
    const Bitboard bishops = board->diagonals & ~board->straights;
    return (PieceBits){
        .ones = board->pawns | board->diagonals,
        .twos = board->knights | bishops | board->kings,
        .fours = board->straights | board->kings,
        .black = encoding->turning ? board->own : board->enemy,
    };
}

/* Between eight bytes in memory and a number with the first of them lowest. */
INLINE uint64_t little_endian(uint64_t bytes) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return turned(bytes);
#else
    return bytes;
#endif
}

/* The same on every path. */
void arb_bitboard_load(arb_state *state, const arb_position *position);
arb_piece arb_bitboard_piece_on(const arb_state *state, arb_square square);

#endif
