/* Sets of squares side by side in a vector register, and sliding attacks of whole sets at once
 * (Kogge-Stone fills). The lanes are as many positions, or the four axes of one position. */
#ifndef ENGINE_BITBOARD_LANES_H
#define ENGINE_BITBOARD_LANES_H

#ifdef USE_AVX512
#include "engine/bitboard/lanes_avx512.h"
#else
#include "engine/bitboard/lanes_avx2.h"
#endif

/* Every square in the lanes that are empty, and none in the others. */
INLINE Lanes if_empty(Lanes sets) {
    return (Lanes)(sets == 0);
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
