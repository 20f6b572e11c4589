/* The board after a legal move, turned over for the other side. */
#ifndef ENGINE_BITBOARD_PLAY_H
#define ENGINE_BITBOARD_PLAY_H

#include "engine/bitboard/generate.h"

/* Whatever stood on `to` is gone; the set gains `to` if it held `from`. */
INLINE Bitboard carry(Bitboard set, Square from, Square to) {
    return (set & ~(bit(from) | bit(to))) | (set >> from & 1) << to;
}

/* Any move but castling, en passant and promotion. */
INLINE Board after_plain(const Board *board, Square from, Square to) {
    const Bitboard lost = bit(from) | bit(to) | RANK_6 | (board->kings >> from & 1 ? RANK_1 : 0);
    const Bitboard passed = (board->pawns & bit(from)) << NORTH & bit(to) >> NORTH;
    const Board moved = {
        .own = board->own ^ bit(from) ^ bit(to),
        .enemy = board->enemy & ~bit(to),
        .pawns = carry(board->pawns, from, to),
        .knights = carry(board->knights, from, to),
        .diagonals = carry(board->diagonals, from, to),
        .straights = carry(board->straights, from, to),
        .kings = carry(board->kings, from, to),
        .rights = (board->rights & ~lost) | passed,
    };
    return turned_board(&moved);
}

static inline Board after_castling(Board board, Square king, Square rook) {
    const Bitboard king_change = bit(king) ^ bit(castled_king(king, rook));
    const Bitboard rook_change = bit(rook) ^ bit(castled_rook(king, rook));
    board.own ^= king_change ^ rook_change;
    board.kings ^= king_change;
    board.straights ^= rook_change;
    board.rights &= RANK_8;
    return turned_board(&board);
}

/* En passant takes the pawn away first, and a promoting pawn changes before it moves. */
static Board after_special(Board board, arb_move move) {
    const Square from = arb_move_from(move), to = arb_move_to(move);
    const arb_move_kind kind = arb_kind_of(move);
    if (kind == ARB_CASTLING)
        return after_castling(board, from, to);
    if (kind == ARB_EN_PASSANT) {
        board.enemy ^= bit(to - NORTH);
        board.pawns ^= bit(to - NORTH);
    } else {
        board.pawns ^= bit(from);
        board.knights |= kind == ARB_PROMOTE_KNIGHT ? bit(from) : 0;
        board.diagonals |= kind == ARB_PROMOTE_BISHOP || kind == ARB_PROMOTE_QUEEN ? bit(from) : 0;
        board.straights |= kind == ARB_PROMOTE_ROOK || kind == ARB_PROMOTE_QUEEN ? bit(from) : 0;
    }
    return after_plain(&board, from, to);
}

INLINE Board after(const Board *board, arb_move move) {
    if (RARELY(arb_kind_of(move) != ARB_NORMAL))
        return after_special(*board, move);
    return after_plain(board, arb_move_from(move), arb_move_to(move));
}

#endif
