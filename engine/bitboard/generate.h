/* The one generator of legal moves. It hands whole sets of targets to a Sink; a constant Sink is
 * inlined, so listing and counting each get a generator of their own from the compiler. */
#ifndef ENGINE_BITBOARD_GENERATE_H
#define ENGINE_BITBOARD_GENERATE_H

#include "engine/bitboard/board.h"
#include "engine/bitboard/sliders.h"

typedef struct {
    /* A knight, slider or king. A queen comes twice: as a bishop and as a rook. */
    void (*piece)(void *context, Square from, Bitboard targets);
    /* Each target is reached from `step` squares below it. */
    void (*pawns)(void *context, unsigned step, Bitboard targets);
    /* Castling, en passant or one promotion. */
    void (*special)(void *context, arb_move move);
} Sink;

/* What the safety of the king asks of the other pieces (3.9). */
typedef struct {
    Bitboard allowed; /* not our own squares; in check, only those that end every check */
    Bitboard diagonal_pins, straight_pins; /* from the king to each pinner */
} Limits;

INLINE Bitboard attackers(const Board *board, Square target, Bitboard occupied) {
    return board->enemy & occupied &
           ((attacks_north(bit(target)) & board->pawns) |
            (GEOMETRY.knight[target] & board->knights) | (GEOMETRY.king[target] & board->kings) |
            (bishop_attacks(target, occupied) & board->diagonals) |
            (rook_attacks(target, occupied) & board->straights));
}

/* Sliders see through our king, which cannot hide behind itself. */
INLINE Bitboard attacked_squares(const Board *board) {
    const Bitboard enemy = board->enemy, occupied = enemy | (board->own & ~board->kings);
    Bitboard attacked =
        attacks_south(enemy & board->pawns) | GEOMETRY.king[first(enemy & board->kings)];
    for (Bitboard set = enemy & board->knights; set; set = rest(set))
        attacked |= GEOMETRY.knight[first(set)];
    for (Bitboard set = enemy & board->diagonals; set; set = rest(set))
        attacked |= bishop_attacks(first(set), occupied);
    for (Bitboard set = enemy & board->straights; set; set = rest(set))
        attacked |= rook_attacks(first(set), occupied);
    return attacked;
}

/* Each enemy slider in line with the king checks, pins or does nothing. Returns the pins. */
INLINE Bitboard trace_sliders(const Board *board, Square king, Bitboard sliders,
                              const Bitboard rays[64], Limits *limits) {
    Bitboard pins = 0;
    for (Bitboard set = sliders & board->enemy & rays[king]; set; set = rest(set)) {
        const Square slider = first(set);
        const Bitboard between = rays[king] & rays[slider] & span(king, slider);
        const Bitboard blockers = between & (board->own | board->enemy);
        if (!blockers) {
            limits->allowed &= between | bit(slider);
        } else if (!rest(blockers)) {
            pins |= between | bit(slider);
        }
    }
    return pins;
}

INLINE Limits find_limits(const Board *board, Square king) {
    const Bitboard leapers = board->enemy & ((attacks_north(bit(king)) & board->pawns) |
                                             (GEOMETRY.knight[king] & board->knights));
    Limits limits = {.allowed = ~board->own};
    if (RARELY(leapers))
        limits.allowed = rest(leapers) ? 0 : leapers;
    limits.diagonal_pins =
        trace_sliders(board, king, board->diagonals, GEOMETRY.diagonals, &limits);
    limits.straight_pins =
        trace_sliders(board, king, board->straights, GEOMETRY.straights, &limits);
    return limits;
}

INLINE Square castled_king(Square king, Square rook) {
    return rook > king ? G1 : C1;
}

INLINE Square castled_rook(Square king, Square rook) {
    return rook > king ? F1 : D1;
}

/* The squares that must be empty for castling, but for the king and the rook themselves. */
INLINE Bitboard castling_room(Square king, Square rook) {
    return (span(king, castled_king(king, rook)) | span(rook, castled_rook(king, rook))) &
           ~(bit(king) | bit(rook));
}

/* In Chess960 the rook may be all that shields the king's new square: Kc1, Rb1, enemy rook a1. */
INLINE Bitboard rooks_free_to_castle(const Board *board, Square king, const Limits *limits) {
    Bitboard rooks = 0;
    const Bitboard occupied = board->own | board->enemy;
    for (Bitboard set =
             board->rights & along_rank(king, occupied) & RANK_1 & ~limits->straight_pins;
         set; set = rest(set))
        if (!(castling_room(king, first(set)) & occupied))
            rooks |= bit(first(set));
    return rooks;
}

INLINE void generate_king(const Board *board, Square king, const Limits *limits, Sink sink,
                          void *context) {
    const Bitboard steps = GEOMETRY.king[king] & ~board->own;
    const Bitboard rooks = rooks_free_to_castle(board, king, limits);
    if (!(steps | rooks))
        return;
    const Bitboard attacked = attacked_squares(board);
    sink.piece(context, king, steps & ~attacked);
    for (Bitboard set = rooks; set; set = rest(set))
        if (!(span(king, castled_king(king, first(set))) & attacked))
            sink.special(context,
                         arb_move_of((arb_square)king, (arb_square)first(set), ARB_CASTLING));
}

/* Two pawns leave their squares at once, which no mask foresees, so the capture is tried. */
INLINE Bitboard en_passant_captors(const Board *board) {
    const Bitboard target = board->rights & RANK_6;
    Bitboard captors = 0;
    for (Bitboard set = attacks_south(target) & board->own & board->pawns; set; set = rest(set)) {
        const Bitboard captor = bit(first(set));
        const Bitboard after = (board->own | board->enemy) ^ captor ^ target ^ target >> NORTH;
        if (!attackers(board, first(board->own & board->kings), after))
            captors |= captor;
    }
    return captors;
}

INLINE void generate_promotions(unsigned step, Bitboard targets, Sink sink, void *context) {
    for (; targets; targets = rest(targets)) {
        const arb_square to = (arb_square)first(targets);
        for (arb_move_kind kind = ARB_PROMOTE_KNIGHT; kind <= ARB_PROMOTE_QUEEN; kind++)
            sink.special(context, arb_move_of((arb_square)(to - step), to, kind));
    }
}

/* A pinned piece cannot reach another pin of the same kind, so all of a kind share one mask. */
INLINE Bitboard advance(Bitboard pawns, unsigned step, Bitboard pins) {
    return (pawns & ~pins) << step | ((pawns & pins) << step & pins);
}

INLINE void generate_pawns(const Board *board, const Limits *limits, Sink sink, void *context) {
    const Bitboard pawns = board->own & board->pawns, empty = ~(board->own | board->enemy);
    const Bitboard captors = pawns & ~limits->straight_pins, prey = board->enemy & limits->allowed;
    const Bitboard west = advance(captors & ~FILE_A, NORTH_WEST, limits->diagonal_pins) & prey;
    const Bitboard east = advance(captors & ~FILE_H, NORTH_EAST, limits->diagonal_pins) & prey;
    const Bitboard free_ahead =
        advance(pawns & ~limits->diagonal_pins, NORTH, limits->straight_pins) & empty;
    const Bitboard ahead = free_ahead & limits->allowed;

    sink.pawns(context, NORTH, ahead & ~RANK_8);
    sink.pawns(context, 2 * NORTH, (free_ahead & RANK_3) << NORTH & empty & limits->allowed);
    sink.pawns(context, NORTH_WEST, west & ~RANK_8);
    sink.pawns(context, NORTH_EAST, east & ~RANK_8);
    if (RARELY((ahead | west | east) & RANK_8)) {
        generate_promotions(NORTH, ahead & RANK_8, sink, context);
        generate_promotions(NORTH_WEST, west & RANK_8, sink, context);
        generate_promotions(NORTH_EAST, east & RANK_8, sink, context);
    }
    for (Bitboard set = en_passant_captors(board); RARELY(set); set = rest(set))
        sink.special(context,
                     arb_move_of((arb_square)first(set), (arb_square)first(board->rights & RANK_6),
                                 ARB_EN_PASSANT));
}

INLINE Bitboard pin_mask(Square from, Bitboard pins) {
    return pins >> from & 1 ? pins : EVERYWHERE;
}

INLINE void generate_pieces(const Board *board, const Limits *limits, Sink sink, void *context) {
    const Bitboard own = board->own, occupied = own | board->enemy, allowed = limits->allowed;
    const Bitboard diagonal_pins = limits->diagonal_pins, straight_pins = limits->straight_pins;
    for (Bitboard set = own & board->knights & ~(diagonal_pins | straight_pins); set;
         set = rest(set))
        sink.piece(context, first(set), GEOMETRY.knight[first(set)] & allowed);
    for (Bitboard set = own & board->diagonals & ~straight_pins; set; set = rest(set)) {
        const Square from = first(set);
        sink.piece(context, from,
                   bishop_attacks(from, occupied) & allowed & pin_mask(from, diagonal_pins));
    }
    for (Bitboard set = own & board->straights & ~diagonal_pins; set; set = rest(set)) {
        const Square from = first(set);
        sink.piece(context, from,
                   rook_attacks(from, occupied) & allowed & pin_mask(from, straight_pins));
    }
}

INLINE void generate(const Board *board, Sink sink, void *context) {
    const Square king = first(board->own & board->kings);
    const Limits limits = find_limits(board, king);
    generate_pawns(board, &limits, sink, context);
    generate_pieces(board, &limits, sink, context);
    generate_king(board, king, &limits, sink, context);
}

#endif
