/* Piece letters. */
#ifndef ENGINE_NOTATION_LANGUAGE_H
#define ENGINE_NOTATION_LANGUAGE_H

#include <arbiter/san.h>

enum { ARB_ALL_LANGUAGES = (1 << ARB_LANGUAGE_COUNT) - 1 };

/* A static string; empty for a pawn. */
const char *arb_piece_symbol(arb_language language, arb_piece_type type);

typedef struct {
    uint8_t type;      /* an arb_piece_type; for R, the one that it has outside English */
    uint8_t languages; /* a bit for each that has the letter; 0 for other characters */
} arb_letter;

/* By upper-case letter. An arb_piece_type is an index too, and stands for itself in any language.
 */
extern const arb_letter arb_letters[UINT8_MAX + 1];

#endif
