/* Sets of squares, for building and describing positions. Nothing here decides what is legal. */
#ifndef HARNESS_RULES_SQUARE_SET_H
#define HARNESS_RULES_SQUARE_SET_H

#include <arbiter/types.h>

/* A bit for each square, with a1 lowest. */
typedef uint64_t SquareSet;

static inline SquareSet square_set(arb_square square) {
    return square == ARB_NO_SQUARE ? 0 : 1ull << square;
}

static inline arb_square lowest_square(SquareSet squares) {
    return (arb_square)__builtin_ctzll(squares);
}

/* The squares strictly between two that share a line; none if they share no line. */
SquareSet squares_between(arb_square from, arb_square to);

/* The squares that the piece on `square` attacks. */
SquareSet squares_attacked_from(const arb_position *position, arb_square square);

#endif
