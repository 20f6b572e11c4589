/* The tables are constant expressions, so nothing is set up at run time. */
#include "engine/bitboard/bits.h"

#define EIGHT(f, a, n)                                                                             \
    f(a, (n)), f(a, (n) + 1), f(a, (n) + 2), f(a, (n) + 3), f(a, (n) + 4), f(a, (n) + 5),          \
        f(a, (n) + 6), f(a, (n) + 7)
#define SIXTY_FOUR(f, a)                                                                           \
    {                                                                                              \
        EIGHT(f, a, 0), EIGHT(f, a, 8), EIGHT(f, a, 16), EIGHT(f, a, 24), EIGHT(f, a, 32),         \
            EIGHT(f, a, 40), EIGHT(f, a, 48), EIGHT(f, a, 56)                                      \
    }
#define EVERY_PLACE(f)                                                                             \
    {                                                                                              \
        SIXTY_FOUR(f, 0), SIXTY_FOUR(f, 1), SIXTY_FOUR(f, 2), SIXTY_FOUR(f, 3), SIXTY_FOUR(f, 4),  \
            SIXTY_FOUR(f, 5), SIXTY_FOUR(f, 6), SIXTY_FOUR(f, 7)                                   \
    }

/* Shifts left by `n`, or right if it is negative. */
#define SLIDE(set, n) ((set) << ((n) > 0 ? (n) : 0) >> ((n) < 0 ? -(n) : 0))

#define RISING(unused, s) SLIDE(A1_TO_H8, 8 * ((s) / 8 - (s) % 8))
#define FALLING(unused, s) SLIDE(H1_TO_A8, 8 * ((s) / 8 + (s) % 8 - 7))
#define DIAGONALS(unused, s) (RISING(0, s) ^ FALLING(0, s))
#define STRAIGHTS(unused, s) (FILE_A << (s) % 8 ^ RANK_1 << (s) / 8 * 8)

/* A leaper's pattern around c3, moved to square `s`, without what wraps round the edge. */
#define LEAPS(around_c3, s)                                                                        \
    (SLIDE(around_c3, (s)-18) & ~((s) % 8 < 4 ? FILE_G | FILE_H : FILE_A | FILE_B))
#define KNIGHT_ON_C3 UINT64_C(0x0A1100110A)
#define KING_ON_C3 UINT64_C(0x0E0A0E00)

/* Along eight squares. Subtracting the square after the slider borrows up to the first blocker;
 * in the other direction, the nearest blocker is the highest bit. */
#define BLOCKERS(inner) (2U * (inner) | 0x81U)
#define UPWARD(place, inner) ((BLOCKERS(inner) ^ (BLOCKERS(inner) - (2U << (place)))) & 0xFFU)
#define NEAREST_BELOW(place, inner)                                                                \
    (31 - __builtin_clz((BLOCKERS(inner) & ((1U << (place)) - 1)) | 1))
#define DOWNWARD(place, inner) ((1U << (place)) - (1U << NEAREST_BELOW(place, inner)))
#define ALONG(place, inner) (UPWARD(place, inner) | DOWNWARD(place, inner))

#define ON_EVERY_RANK(place, inner) (ALONG(place, inner) * FILE_A)
/* The product stands the line on file h with its last square lowest. */
#define ON_FILE_A(place, inner) ((ALONG(7 - (place), inner) * A1_TO_H8 & FILE_H) >> 7)

const Geometry arb_bitboard_geometry = {
    .rising = SIXTY_FOUR(RISING, 0),
    .falling = SIXTY_FOUR(FALLING, 0),
    .diagonals = SIXTY_FOUR(DIAGONALS, 0),
    .straights = SIXTY_FOUR(STRAIGHTS, 0),
    .knight = SIXTY_FOUR(LEAPS, KNIGHT_ON_C3),
    .king = SIXTY_FOUR(LEAPS, KING_ON_C3),
    .on_every_rank = EVERY_PLACE(ON_EVERY_RANK),
    .on_file_a = EVERY_PLACE(ON_FILE_A),
};
