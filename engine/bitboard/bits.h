/* Sets of squares, and the constant geometry of the board. */
#ifndef ENGINE_BITBOARD_BITS_H
#define ENGINE_BITBOARD_BITS_H

#include <arbiter/types.h>

/* Inlining is what specialises the one generator. Instrumented builds (no NDEBUG) leave it to the
 * compiler, since there it only costs compile time. */
#if defined(NDEBUG) && defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

#define OUT_OF_LINE static __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 8")
#define RARELY(condition) __builtin_expect((condition) != 0, 0)

/* Bit 0 is a1, bit 1 is b1, bit 63 is h8. */
typedef uint64_t Bitboard;
typedef unsigned Square;

#define FILE_A UINT64_C(0x0101010101010101)
#define FILE_B (FILE_A << 1)
#define FILE_G (FILE_A << 6)
#define FILE_H (FILE_A << 7)
#define RANK_1 UINT64_C(0xFF)
#define RANK_3 (RANK_1 << 16)
#define RANK_6 (RANK_1 << 40)
#define RANK_8 (RANK_1 << 56)
#define A1_TO_H8 UINT64_C(0x8040201008040201)
#define H1_TO_A8 UINT64_C(0x0102040810204080)
#define EVERYWHERE (~UINT64_C(0))

enum { C1 = 2, D1 = 3, F1 = 5, G1 = 6 };
enum { NORTH_WEST = 7, NORTH = 8, NORTH_EAST = 9 };

/* What each square sees on an empty board. The lines include the square itself. */
typedef struct {
    Bitboard rising[64], falling[64], diagonals[64], straights[64], knight[64], king[64];
    /* [place][the six inner squares that are occupied]: a slider's attacks along one line. */
    Bitboard on_every_rank[8][64], on_file_a[8][64];
} Geometry;

extern const Geometry arb_bitboard_geometry __attribute__((visibility("hidden")));
#define GEOMETRY arb_bitboard_geometry

INLINE Bitboard bit(Square square) {
    return UINT64_C(1) << square;
}

INLINE Square first(Bitboard set) {
    return (Square)__builtin_ctzll(set);
}

INLINE Bitboard rest(Bitboard set) {
    return set & (set - 1);
}

INLINE unsigned size(Bitboard set) {
    return (unsigned)__builtin_popcountll(set);
}

/* The same set seen from the other player's chair. */
INLINE Bitboard turned(Bitboard set) {
    return __builtin_bswap64(set);
}

/* Every square numbered from `a` to `b`, both included, in either order. */
INLINE Bitboard span(Square a, Square b) {
    return ((EVERYWHERE << a) ^ (EVERYWHERE << b)) | bit(a) | bit(b);
}

INLINE Bitboard attacks_north(Bitboard pawns) {
    return (pawns & ~FILE_A) << NORTH_WEST | (pawns & ~FILE_H) << NORTH_EAST;
}

INLINE Bitboard attacks_south(Bitboard pawns) {
    return (pawns & ~FILE_H) >> NORTH_WEST | (pawns & ~FILE_A) >> NORTH_EAST;
}

#endif
