/* From the bitboard encoding to the neutral position. The check and the table do this for every
 * move, so each path compiles its own. */
#ifndef ENGINE_BITBOARD_STORE_H
#define ENGINE_BITBOARD_STORE_H

#include "engine/bitboard/board.h"

#include <string.h>

/* store_squares writes the board with White at the bottom. */
#ifdef USE_AVX2
#include "engine/bitboard/lanes.h"

/* `value` for each square of `set`, on the four ranks that `ranks` names. */
INLINE Lanes spread_lanes(Bitboard set, Lanes ranks, uint8_t value) {
    const Lanes copies = (Lanes)_mm256_shuffle_epi8((__m256i)every_lane(set), (__m256i)ranks);
    const Lanes files = every_lane(A1_TO_H8);
    return (Lanes)((LaneRanks)(copies & files) == (LaneRanks)files) & FILE_A * value;
}

/* gcovr refuses two functions of one name in a file. */
#define store_squares store_squares_avx2
INLINE void store_squares(const PieceBits *bits, bool is_turned, arb_piece squares[64]) {
    for (unsigned half = 0; half < 2; half++) {
        const Lanes ranks = ((Lanes){0, FILE_A, 2 * FILE_A, 3 * FILE_A} + 4 * FILE_A * half) ^
                            7 * FILE_A * is_turned;
        store_lanes(squares + 32 * half,
                    spread_lanes(bits->ones, ranks, 1) | spread_lanes(bits->twos, ranks, 2) |
                        spread_lanes(bits->fours, ranks, 4) | spread_lanes(bits->black, ranks, 8));
    }
}
#else
/* A rank as a byte for each square, file h lowest. */
INLINE uint64_t spread(Bitboard rank) {
    return ((rank & RANK_1) * A1_TO_H8 & FILE_H) >> 7;
}

INLINE void store_squares(const PieceBits *bits, bool is_turned, arb_piece squares[64]) {
    for (Square start = 0; start < 64; start += 8) {
        const uint64_t bytes = spread(bits->ones >> start) | spread(bits->twos >> start) << 1 |
                               spread(bits->fours >> start) << 2 |
                               spread(bits->black >> start) << 3;
        const uint64_t in_memory = little_endian(turned(bytes));
        memcpy(squares + (is_turned ? 56 - start : start), &in_memory, sizeof in_memory);
    }
}
#endif

INLINE arb_square first_or_none(Bitboard set) {
    return (arb_square)(set ? first(set) : ARB_NO_SQUARE);
}

INLINE void store_castling(Bitboard rooks, Bitboard king, arb_square wings[2]) {
    wings[ARB_QUEENSIDE] = first_or_none(rooks & (king - 1));
    wings[ARB_KINGSIDE] = first_or_none(rooks & ~(king - 1));
}

static void path_store(const arb_state *state, arb_position *restrict position) {
    const Encoding *encoding = encoding_of(state);
    const Board *board = &encoding->board;
    const bool black = encoding->turning;
    const PieceBits bits = piece_bits(encoding);
    const Bitboard rights = black ? turned(board->rights) : board->rights;
    const Bitboard white_king =
        black ? turned(board->kings & board->enemy) : board->kings & board->own;
    const Bitboard black_king =
        black ? turned(board->kings & board->own) : board->kings & board->enemy;
    store_squares(&bits, black, position->board);
    store_castling(rights & RANK_1, white_king, position->castling[ARB_WHITE]);
    store_castling(rights & RANK_8, black_king, position->castling[ARB_BLACK]);
    position->en_passant = first_or_none(rights & (RANK_3 | RANK_6));
    position->turn = black ? ARB_BLACK : ARB_WHITE;
    position->chess960 = encoding->chess960;
    position->reserved = 0;
    position->halfmove_clock = encoding->halfmove_clock;
    position->fullmove_number = encoding->fullmove_number;
}

#endif
