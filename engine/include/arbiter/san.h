/* Algebraic notation, short (SAN) and long: written as the PGN standard has it, and read as people
 * write it. Text is UTF-8. */
#ifndef ARBITER_SAN_H
#define ARBITER_SAN_H

#include "state.h"

ARB_BEGIN_API

/* The letters for king, queen, rook, bishop and knight. */
typedef enum {
    ARB_ENGLISH,  /* K Q R B N */
    ARB_FRENCH,   /* R D T F C */
    ARB_GERMAN,   /* K D T L S */
    ARB_SPANISH,  /* R D T A C */
    ARB_FIGURINES /* read in every language */
} arb_language;

enum { ARB_LANGUAGE_COUNT = 5, ARB_SAN_SIZE = 16 };

/* Takes a code or a name, such as "fr", "French" or "figurine". */
bool arb_language_named(const char *name, arb_language *language, arb_error *error);

const char *arb_language_name(arb_language language);

/* `move` must be legal. Both return `text`: "Nbd7" and "Nb8-d7". */
char *arb_san_write(const arb_state *state, arb_move move, arb_language language,
                    char text[ARB_SAN_SIZE]);
char *arb_lan_write(const arb_state *state, arb_move move, arb_language language,
                    char text[ARB_SAN_SIZE]);

/* Reads a legal move in SAN, long algebraic or UCI. Marks of capture, check and quality are
 * optional and not verified. Fails with ARB_ERROR_SYNTAX, ARB_ERROR_ILLEGAL_MOVE or
 * ARB_ERROR_AMBIGUOUS_MOVE, and a message that names the move and the reason. */
bool arb_move_read(const arb_state *state, const char *text, arb_language language, arb_move *move,
                   arb_error *error);

/* A bit (1 << language) for each language in which `text` has the form of a move. */
unsigned arb_move_languages(const char *text);

ARB_END_API

#endif
