/* What lanes.h and tally.h need of a register that holds four sets. */
#ifndef ENGINE_BITBOARD_LANES_AVX2_H
#define ENGINE_BITBOARD_LANES_AVX2_H

#include "engine/bitboard/board.h"

#include <immintrin.h>

enum { LANES = 4 };

typedef Bitboard Lanes __attribute__((vector_size(LANES * sizeof(Bitboard))));
typedef uint8_t LaneRanks __attribute__((vector_size(sizeof(Lanes))));

INLINE Lanes every_lane(Bitboard set) {
    return (Lanes){set, set, set, set};
}

INLINE Lanes load_lanes(const void *memory) {
    return (Lanes)_mm256_loadu_si256(memory);
}

INLINE void store_lanes(void *memory, Lanes lanes) {
    _mm256_storeu_si256(memory, (__m256i)lanes);
}

INLINE bool overlap(Lanes a, Lanes b) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

/* The number of squares on each rank. */
INLINE LaneRanks rank_sizes(Lanes sets) {
    const __m256i of_nibble = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1,
                                               1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const Bitboard nibbles = FILE_A * 15;
    return (LaneRanks)_mm256_shuffle_epi8(of_nibble, (__m256i)(sets & nibbles)) +
           (LaneRanks)_mm256_shuffle_epi8(of_nibble, (__m256i)(sets >> 4 & nibbles));
}

INLINE Lanes sum_of_ranks(LaneRanks sizes) {
    return (Lanes)_mm256_sad_epu8((__m256i)sizes, _mm256_setzero_si256());
}

/* Adds three sets square by square: `*sum` keeps the ones, and the twos are returned. */
INLINE Lanes add_sets(Lanes *sum, Lanes a, Lanes b) {
    const Lanes odd = a ^ b, carry = (a & b) | (*sum & odd);
    *sum ^= odd;
    return carry;
}

/* Each of a Board's eight sets, with a lane for each board. */
INLINE void transpose(const Board boards[LANES], Lanes sets[8]) {
    UNROLLED for (size_t set = 0; set < 8; set += 2) {
        const char *pair = (const char *)boards + set * sizeof(Bitboard);
        const __m256i even =
            _mm256_loadu2_m128i((const void *)(pair + 2 * sizeof(Board)), (const void *)pair);
        const __m256i odd = _mm256_loadu2_m128i((const void *)(pair + 3 * sizeof(Board)),
                                                (const void *)(pair + sizeof(Board)));
        sets[set] = (Lanes)_mm256_unpacklo_epi64(even, odd);
        sets[set + 1] = (Lanes)_mm256_unpackhi_epi64(even, odd);
    }
}

#endif
