/* Sets of squares, and what a whole set of like pieces attacks at once. */
#ifndef ENGINE_GAME_WINNABLE_SQUARES_H
#define ENGINE_GAME_WINNABLE_SQUARES_H

#include <arbiter/types.h>

typedef uint64_t Squares;

#define ALL_SQUARES UINT64_C(0xffffffffffffffff)
#define NOT_FILE_A UINT64_C(0xfefefefefefefefe)
#define NOT_FILE_H UINT64_C(0x7f7f7f7f7f7f7f7f)
#define END_RANKS UINT64_C(0xff000000000000ff)
#define LIGHT_SQUARES UINT64_C(0x55aa55aa55aa55aa)

static inline Squares only(arb_square square) {
    return UINT64_C(1) << square;
}

static inline Squares lowest(Squares set) {
    return set & (~set + 1);
}

/* `set` must not be empty. */
static inline arb_square first_square(Squares set) {
    return (arb_square)__builtin_ctzll(set);
}

static inline bool several(Squares set) {
    return (set & (set - 1)) != 0;
}

static inline int count_squares(Squares set) {
    set -= set >> 1 & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
    set = (set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(set * UINT64_C(0x0101010101010101) >> 56);
}

static inline Squares shifted(Squares set, int step) {
    return step > 0 ? set << step : set >> -step;
}

static inline Squares beside(Squares set) {
    return (set << 1 & NOT_FILE_A) | (set >> 1 & NOT_FILE_H);
}

static inline Squares ahead(Squares set, arb_color color) {
    return color == ARB_WHITE ? set << 8 : set >> 8;
}

static inline Squares pawn_attacks(Squares pawns, arb_color color) {
    return beside(ahead(pawns, color));
}

static inline Squares king_attacks(Squares kings) {
    const Squares row = kings | beside(kings);
    return beside(kings) | row << 8 | row >> 8;
}

static inline Squares knight_attacks(Squares knights) {
    const Squares one = beside(knights);
    const Squares two = ((knights << 1 & NOT_FILE_A) << 1 & NOT_FILE_A) |
                        ((knights >> 1 & NOT_FILE_H) >> 1 & NOT_FILE_H);
    return one << 16 | one >> 16 | two << 8 | two >> 8;
}

/* Up to and including the first square that is not `open`. `landing` keeps a step from wrapping
 * round the board's edge. */
__attribute__((always_inline)) static inline Squares ray(Squares from, Squares open, int step,
                                                         Squares landing) {
    open &= landing;
    from |= open & shifted(from, step);
    open &= shifted(open, step);
    from |= open & shifted(from, 2 * step);
    open &= shifted(open, 2 * step);
    from |= open & shifted(from, 4 * step);
    return shifted(from, step) & landing;
}

static inline Squares file_ahead(Squares from, Squares open, arb_color color) {
    return color == ARB_WHITE ? ray(from, open, 8, ALL_SQUARES) : ray(from, open, -8, ALL_SQUARES);
}

static inline Squares bishop_attacks(Squares from, Squares open) {
    return ray(from, open, 9, NOT_FILE_A) | ray(from, open, 7, NOT_FILE_H) |
           ray(from, open, -7, NOT_FILE_A) | ray(from, open, -9, NOT_FILE_H);
}

static inline Squares rook_attacks(Squares from, Squares open) {
    return ray(from, open, 8, ALL_SQUARES) | ray(from, open, -8, ALL_SQUARES) |
           ray(from, open, 1, NOT_FILE_A) | ray(from, open, -1, NOT_FILE_H);
}

static inline bool slides(arb_piece_type type) {
    return type >= ARB_BISHOP && type <= ARB_QUEEN;
}

static inline Squares attacks(arb_piece_type type, arb_color color, Squares from, Squares open) {
    switch (type) {
    case ARB_PAWN:
        return pawn_attacks(from, color);
    case ARB_KNIGHT:
        return knight_attacks(from);
    case ARB_BISHOP:
        return bishop_attacks(from, open);
    case ARB_ROOK:
        return rook_attacks(from, open);
    case ARB_QUEEN:
        return bishop_attacks(from, open) | rook_attacks(from, open);
    default:
        return king_attacks(from);
    }
}

/* The attacks that nothing can block. */
static inline Squares steps(arb_piece_type type, arb_color color, Squares from) {
    switch (type) {
    case ARB_PAWN:
        return pawn_attacks(from, color);
    case ARB_KNIGHT:
        return knight_attacks(from);
    case ARB_BISHOP:
        return beside(from << 8 | from >> 8);
    case ARB_ROOK:
        return beside(from) | from << 8 | from >> 8;
    default:
        return king_attacks(from);
    }
}

#endif
