/* The board after a legal move, turned over for the other side. `next` may be `board`. */
#ifndef ENGINE_BITBOARD_PLAY_H
#define ENGINE_BITBOARD_PLAY_H

#include "engine/bitboard/generate.h"

/* 3.8.2.1 and 3.7.3.2. */
INLINE Bitboard rights_after(const Board *board, Bitboard from, Bitboard to) {
    const Bitboard lost = from | to | RANK_6 | (board->kings & from ? RANK_1 : 0);
    const Bitboard passed = (board->pawns & from) << NORTH & to >> NORTH;
    return (board->rights & ~lost) | passed;
}

/* play_plain plays any move but castling, en passant and promotion. */
#ifdef USE_AVX2
#include "engine/bitboard/halves.h"

/* gcovr refuses two functions of one name in a file. */
#define play_plain play_plain_avx2
INLINE void play_plain(const Board *board, Square from, Square to, Board *next) {
    const Halves moved = carry_halves(load_halves(board), bit(from), bit(to));
    store_halves(next, turned_halves(with_rights(moved, rights_after(board, bit(from), bit(to)))));
}
#else
/* Whatever stood on `to` is gone; a set that held `from` holds `to` instead. */
INLINE Bitboard carry(Bitboard set, Square from, Square to) {
    return (set & ~(bit(from) | bit(to))) | (set >> from & 1) << to;
}

INLINE void play_plain(const Board *board, Square from, Square to, Board *next) {
    const Board moved = {
        .own = board->own ^ bit(from) ^ bit(to),
        .enemy = board->enemy & ~bit(to),
        .pawns = carry(board->pawns, from, to),
        .knights = carry(board->knights, from, to),
        .diagonals = carry(board->diagonals, from, to),
        .straights = carry(board->straights, from, to),
        .kings = carry(board->kings, from, to),
        .rights = rights_after(board, bit(from), bit(to)),
    };
    *next = turned_board(&moved);
}
#endif

INLINE void play_castling(Board board, Square king, Square rook, Board *next) {
    const Bitboard king_change = bit(king) ^ bit(castled_king(king, rook));
    const Bitboard rook_change = bit(rook) ^ bit(castled_rook(king, rook));
    board.own ^= king_change ^ rook_change;
    board.kings ^= king_change;
    board.straights ^= rook_change;
    board.rights &= RANK_8;
    *next = turned_board(&board);
}

/* Both start as a plain move of the pawn. By then the board is turned, and `pawn` with it. */
INLINE void take_en_passant(Board *next, Bitboard pawn) {
    next->own ^= pawn << NORTH;
    next->pawns ^= pawn << NORTH;
}

INLINE void promote(Board *next, Bitboard pawn, arb_move_kind kind) {
    next->pawns ^= pawn;
    next->knights |= kind == ARB_PROMOTE_KNIGHT ? pawn : 0;
    next->diagonals |= kind == ARB_PROMOTE_BISHOP || kind == ARB_PROMOTE_QUEEN ? pawn : 0;
    next->straights |= kind == ARB_PROMOTE_ROOK || kind == ARB_PROMOTE_QUEEN ? pawn : 0;
}

OUT_OF_LINE void play_special(const Board *board, arb_move move, Board *next) {
    const Square from = arb_move_from(move), to = arb_move_to(move);
    const arb_move_kind kind = arb_kind_of(move);
    if (kind == ARB_CASTLING) {
        play_castling(*board, from, to, next);
        return;
    }
    play_plain(board, from, to, next);
    if (kind == ARB_EN_PASSANT)
        take_en_passant(next, turned(bit(to)));
    else
        promote(next, turned(bit(to)), kind);
}

INLINE void play(const Board *board, arb_move move, Board *next) {
    if (RARELY(arb_kind_of(move) != ARB_NORMAL))
        play_special(board, move, next);
    else
        play_plain(board, arb_move_from(move), arb_move_to(move), next);
}

#endif
