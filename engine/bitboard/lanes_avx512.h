/* As lanes_avx2.h, for a register that holds eight sets. */
#ifndef ENGINE_BITBOARD_LANES_AVX512_H
#define ENGINE_BITBOARD_LANES_AVX512_H

#include "engine/bitboard/board.h"

#include <immintrin.h>

enum { LANES = 8 };

typedef Bitboard Lanes __attribute__((vector_size(LANES * sizeof(Bitboard))));
typedef uint8_t LaneRanks __attribute__((vector_size(sizeof(Lanes))));

INLINE Lanes every_lane(Bitboard set) {
    return (Lanes){set, set, set, set, set, set, set, set};
}

INLINE bool overlap(Lanes a, Lanes b) {
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)b) != 0;
}

INLINE LaneRanks rank_sizes(Lanes sets) {
    return (LaneRanks)_mm512_popcnt_epi8((__m512i)sets);
}

INLINE Lanes sum_of_ranks(LaneRanks sizes) {
    return (Lanes)_mm512_sad_epu8((__m512i)sizes, _mm512_setzero_si512());
}

/* Compilers do not see that each result is one instruction. */
INLINE Lanes add_sets(Lanes *sum, Lanes a, Lanes b) {
    enum { TWO_OR_THREE = 0xE8, ONE_OR_THREE = 0x96 }; /* as truth tables */
    const __m512i before = (__m512i)*sum;
    *sum = (Lanes)_mm512_ternarylogic_epi64(before, (__m512i)a, (__m512i)b, ONE_OR_THREE);
    return (Lanes)_mm512_ternarylogic_epi64(before, (__m512i)a, (__m512i)b, TWO_OR_THREE);
}

/* Half of one board, beside the same half of the board four further on. */
INLINE __m512i load_two_halves(const Board *board, size_t half) {
    const __m256i *halves = (const void *)board;
    return _mm512_inserti64x4(_mm512_castsi256_si512(halves[half]), halves[8 + half], 1);
}

INLINE void transpose(const Board boards[LANES], Lanes sets[8]) {
    const __m512i front = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    const __m512i back = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
    UNROLLED for (size_t half = 0; half < 2; half++) {
        const __m512i a = load_two_halves(&boards[0], half), b = load_two_halves(&boards[1], half);
        const __m512i c = load_two_halves(&boards[2], half), d = load_two_halves(&boards[3], half);
        const __m512i even_ab = _mm512_unpacklo_epi64(a, b), even_cd = _mm512_unpacklo_epi64(c, d);
        const __m512i odd_ab = _mm512_unpackhi_epi64(a, b), odd_cd = _mm512_unpackhi_epi64(c, d);
        sets[4 * half] = (Lanes)_mm512_permutex2var_epi64(even_ab, front, even_cd);
        sets[4 * half + 1] = (Lanes)_mm512_permutex2var_epi64(odd_ab, front, odd_cd);
        sets[4 * half + 2] = (Lanes)_mm512_permutex2var_epi64(even_ab, back, even_cd);
        sets[4 * half + 3] = (Lanes)_mm512_permutex2var_epi64(odd_ab, back, odd_cd);
    }
}

#endif
