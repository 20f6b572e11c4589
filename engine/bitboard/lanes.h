/* Four sets of squares side by side in an AVX2 register, and sliding attacks of whole sets at once
 * (Kogge-Stone fills). The lanes are four positions, or the four axes of one position. */
#ifndef ENGINE_BITBOARD_LANES_H
#define ENGINE_BITBOARD_LANES_H

#include "engine/bitboard/bits.h"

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

/* Every square in the lanes that are empty, and none in the others. */
INLINE Lanes if_empty(Lanes sets) {
    return (Lanes)(sets == 0);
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

/* Two opposite directions. Up is toward the higher squares. */
typedef struct {
    Lanes step;
    Lanes up_edge, down_edge; /* where a step may land without having wrapped round the board */
} Axis;

enum { ON_RANK, ON_FILE, ON_RISING, ON_FALLING, AXES };

INLINE Axis all_axes(void) {
    return (Axis){
        .step = {1, NORTH, NORTH_EAST, NORTH_WEST},
        .up_edge = {~FILE_A, EVERYWHERE, ~FILE_A, ~FILE_H},
        .down_edge = {~FILE_H, EVERYWHERE, ~FILE_H, ~FILE_A},
    };
}

INLINE Axis one_axis(unsigned index) {
    const Axis all = all_axes();
    return (Axis){every_lane(all.step[index]), every_lane(all.up_edge[index]),
                  every_lane(all.down_edge[index])};
}

INLINE Lanes step_up(Lanes sets, Axis axis) {
    return sets << axis.step & axis.up_edge;
}

INLINE Lanes step_down(Lanes sets, Axis axis) {
    return sets >> axis.step & axis.down_edge;
}

/* The squares that end a run of one, two and four empty squares going up an axis. */
typedef struct {
    Axis axis;
    Lanes one, two, four;
} Runs;

INLINE Runs find_runs(Lanes empty, Axis axis) {
    const Lanes one = empty & (axis.up_edge & axis.down_edge);
    const Lanes two = one & one << axis.step;
    return (Runs){axis, one, two, two & two << 2 * axis.step};
}

/* Both give what the sliders attack in one direction, the first blocker included. */
INLINE Lanes slide_up(Lanes sliders, const Runs *runs) {
    const Lanes step = runs->axis.step;
    sliders |= runs->one & sliders << step;
    sliders |= runs->two & sliders << 2 * step;
    sliders |= runs->four & sliders << 4 * step;
    return step_up(sliders, runs->axis);
}

INLINE Lanes slide_down(Lanes sliders, const Runs *runs) {
    const Lanes step = runs->axis.step;
    Lanes attacks = step_down(sliders, runs->axis);
    attacks |= (attacks & runs->one) >> step;
    attacks |= (attacks & runs->two) >> 2 * step;
    return attacks | (attacks & runs->four) >> 4 * step;
}

/* Toward file h a subtraction does it: the borrow runs to the first blocker on each rank. */
INLINE Lanes slide_east(Lanes sliders, Lanes occupied) {
    const LaneRanks doubled = (LaneRanks)sliders + (LaneRanks)sliders;
    return occupied ^ (Lanes)((LaneRanks)occupied - doubled);
}

INLINE Lanes one_file_aside(Lanes sets) {
    return (sets << 1 & ~FILE_A) | (sets >> 1 & ~FILE_H);
}

INLINE Lanes two_files_aside(Lanes sets) {
    return (sets << 2 & ~(FILE_A | FILE_B)) | (sets >> 2 & ~(FILE_G | FILE_H));
}

INLINE Lanes knight_leaps(Lanes knights) {
    const Lanes near = one_file_aside(knights), far = two_files_aside(knights);
    return near << 2 * NORTH | near >> 2 * NORTH | far << NORTH | far >> NORTH;
}

/* The squares next to the given ones; those themselves may be among them. */
INLINE Lanes king_steps(Lanes kings) {
    const Lanes aside = one_file_aside(kings), row = aside | kings;
    return aside | row << NORTH | row >> NORTH;
}

#endif
