/* The legal moves of one type of piece to one square, found backwards from that square. Reading and
 * writing SAN need no more, and it costs a fraction of the whole list. */
#ifndef ENGINE_BITBOARD_ARRIVALS_H
#define ENGINE_BITBOARD_ARRIVALS_H

#include "engine/bitboard/generate.h"

INLINE Bitboard pawn_origins(const Board *board, Bitboard target, Bitboard occupied) {
    if (target & board->enemy)
        return attacks_south(target) & board->pawns;
    const Bitboard behind = target >> NORTH;
    return (behind | ((behind & ~occupied & RANK_3) >> NORTH)) & board->pawns;
}

INLINE Bitboard origins(const Board *board, arb_piece_type type, Square to, Bitboard occupied) {
    const Bitboard by_diagonal = bishop_attacks(to, occupied) & board->diagonals;
    const Bitboard by_line = rook_attacks(to, occupied) & board->straights;
    const Bitboard by_type[] = {
        [ARB_PAWN] = pawn_origins(board, bit(to), occupied),
        [ARB_KNIGHT] = GEOMETRY.knight[to] & board->knights,
        [ARB_BISHOP] = by_diagonal & ~board->straights,
        [ARB_ROOK] = by_line & ~board->diagonals,
        [ARB_QUEEN] = (by_diagonal | by_line) & board->diagonals & board->straights,
        [ARB_KING] = GEOMETRY.king[to] & board->kings,
    };
    return board->own & bit(to) ? 0 : by_type[type] & board->own;
}

static size_t path_moves_to(const arb_state *state, arb_piece_type type, arb_square real_target,
                            arb_move moves[ARB_MAX_ARRIVALS]) {
    const Board *board = &encoding_of(state)->board;
    const unsigned turning = encoding_of(state)->turning;
    const Square to = real_target ^ (turning & 63);
    const Square king = type == ARB_KING ? to : first(board->own & board->kings);
    const Bitboard occupied = board->own | board->enemy;
    Board captured = *board;
    captured.enemy &= ~bit(to);
    size_t count = 0;
    for (Bitboard set = origins(board, type, to, occupied); set; set = rest(set)) {
        if (attackers(&captured, king, (occupied ^ bit(first(set))) | bit(to)))
            continue;
        const unsigned move = (first(set) | to << 6) ^ turning;
        if (RARELY((type == ARB_PAWN) & (to >= 56)))
            for (unsigned kind = ARB_PROMOTE_KNIGHT; kind <= ARB_PROMOTE_QUEEN; kind++)
                moves[count++] = (arb_move)(move | kind << 12);
        else
            moves[count++] = (arb_move)move;
    }
    if (RARELY(board->rights & RANK_6 & bit(to)) && type == ARB_PAWN)
        for (Bitboard set = en_passant_captors(board); set; set = rest(set))
            moves[count++] = (arb_move)((first(set) | to << 6 | ARB_EN_PASSANT << 12) ^ turning);
    return count;
}

#endif
