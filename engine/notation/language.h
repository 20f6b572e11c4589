/* Piece letters. */
#ifndef ENGINE_NOTATION_LANGUAGE_H
#define ENGINE_NOTATION_LANGUAGE_H

#include <arbiter/san.h>

enum { ARB_ALL_LANGUAGES = (1 << ARB_LANGUAGE_COUNT) - 1 };

/* A static string; empty for a pawn. */
const char *arb_piece_symbol(arb_language language, arb_piece_type type);

/* The piece that an upper-case letter stands for, or ARB_NO_TYPE. */
arb_piece_type arb_piece_lettered(arb_language language, char letter);

/* A bit for each language that has the upper-case letter. */
unsigned arb_letter_languages(char letter);

#endif
