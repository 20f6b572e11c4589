/* Words for messages. */
#ifndef ENGINE_CORE_NAMES_H
#define ENGINE_CORE_NAMES_H

#include <arbiter/types.h>

static inline const char *color_word(arb_color color) {
    return color == ARB_WHITE ? "white" : "black";
}

static inline const char *side_word(arb_color color) {
    return color == ARB_WHITE ? "White" : "Black";
}

static inline char file_letter(arb_square square) {
    return (char)('a' + arb_file_of(square));
}

static inline char rank_digit(arb_square square) {
    return (char)('1' + arb_rank_of(square));
}

/* The arguments for a "%c%c". */
#define SQUARE_CHARS(square) file_letter(square), rank_digit(square)

#endif
