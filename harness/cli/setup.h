/* The options that name a position: --fen, --moves and --chess960. */
#ifndef HARNESS_CLI_SETUP_H
#define HARNESS_CLI_SETUP_H

#include "harness/rules/case.h"

#include <arbiter/san.h>

/* {0} is the start position. */
typedef struct {
    const char *fen;   /* NULL or "startpos" for the start position */
    const char *moves; /* may be NULL */
    bool chess960;
    arb_language language; /* tried first for the piece letters of `moves` */
} Setup;

/* Three rows of an Option table. */
// clang-format off
#define SETUP_OPTIONS(setup)                                                                       \
    {"fen", "FEN", "the position; the start position if left out", .text = &(setup).fen},          \
    {"moves", "\"M...\"", "moves to play from it, in UCI or SAN", .text = &(setup).moves},         \
    {"chess960", NULL, "Chess960: KQkq means the outermost rooks", .flag = &(setup).chess960}
// clang-format on

/* Fills `test_case`, which the caller frees either way, or complains and returns false. */
bool setup_case(const Setup *setup, Case *test_case);

/* Reads the value of a language option such as "--lang", or complains. NULL changes nothing. */
bool setup_language(const char *option, const char *name, arb_language *language);

#endif
