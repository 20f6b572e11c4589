/* The bytes that the `positions` and `moves` targets take (input format 1), as cases. Any bytes
 * decode to a valid start and legal moves: what does not fit is repaired or left out.
 *
 *   0     flags: Black to move (1), a start array (2), Chess960 (12), may be unreachable (112)
 *   1, 2  the kings' squares        3  the halfmove clock
 *   4, 5  the move number less one, or the number of the Chess960 array
 *   6     the depth                 7  which of our bitboard's paths is asked
 *
 * Then come records of two bytes, low byte first, so that dropping any one leaves the others'
 * meaning. With the top bit, a piece: square (6 bits), type (3), colour (1), and a mark for a rook
 * that may castle or a pawn that has just stepped twice. Without it, an arb_move; if that is not
 * legal, its number picks one that is. */
#ifndef HARNESS_CASES_FUZZ_INPUT_H
#define HARNESS_CASES_FUZZ_INPUT_H

#include "harness/rules/case.h"

enum { INPUT_HEADER_SIZE = 8, INPUT_RECORD_SIZE = 2, INPUT_MOST_DEPTH = 3 };

/* {0} is ready for decoding; case_free(&input.line) ends it. */
typedef struct {
    Case test_case;
    unsigned depth; /* 1 to INPUT_MOST_DEPTH */
    uint8_t path;
    bool may_be_unreachable;
} Input;

void input_decode(const uint8_t *bytes, size_t size, size_t most_plies, Input *input);

/* As arb_is_ordinary, and quick for a start that was decoded a moment ago. */
bool input_is_ordinary(const arb_position *position);

/* Writes as many whole records as fit, and returns the size. The start need not be valid, nor the
 * moves legal. Decoding gives a valid case back as it was, if its clock is under 256 and its move
 * number at most 65536. */
size_t input_encode(const Input *input, uint8_t *bytes, size_t capacity);

#endif
