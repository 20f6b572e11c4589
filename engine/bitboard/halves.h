/* A Board in two AVX2 registers, where a move changes all eight sets at once. */
#ifndef ENGINE_BITBOARD_HALVES_H
#define ENGINE_BITBOARD_HALVES_H

#include "engine/bitboard/board.h"
#include "engine/bitboard/lanes.h"

typedef struct {
    Lanes low;  /* own, enemy, pawns, knights */
    Lanes high; /* diagonals, straights, kings, rights */
} Halves;

INLINE Halves load_halves(const Board *board) {
    return (Halves){load_lanes(board), load_lanes((const char *)board + sizeof(Lanes))};
}

INLINE void store_halves(Board *board, Halves halves) {
    store_lanes(board, halves.low);
    store_lanes((char *)board + sizeof(Lanes), halves.high);
}

/* As turned_board. A shuffle numbers the bytes of a pair of lanes from 0 to 15. */
INLINE Halves turned_halves(Halves halves) {
    const Bitboard even = 0x0001020304050607, odd = 0x08090A0B0C0D0E0F;
    return (Halves){
        (Lanes)_mm256_shuffle_epi8((__m256i)halves.low, (__m256i)(Lanes){odd, even, even, odd}),
        (Lanes)_mm256_shuffle_epi8((__m256i)halves.high, (__m256i)(Lanes){even, odd, even, odd}),
    };
}

/* Whatever stood on `to` is gone; each set that held `from` holds `to` instead. */
INLINE Lanes carry_lanes(Lanes sets, Lanes from, Lanes to) {
    return ((sets & ~from) | to) ^ (if_empty(sets & from) & to);
}

INLINE Halves carry_halves(Halves halves, Bitboard from, Bitboard to) {
    return (Halves){carry_lanes(halves.low, every_lane(from), every_lane(to)),
                    carry_lanes(halves.high, every_lane(from), every_lane(to))};
}

INLINE Halves with_rights(Halves halves, Bitboard rights) {
    enum { LAST_LANE = 0xC0 };
    halves.high =
        (Lanes)_mm256_blend_epi32((__m256i)halves.high, (__m256i)every_lane(rights), LAST_LANE);
    return halves;
}

#endif
