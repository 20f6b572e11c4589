/* Splits a line of an engine's output into words, numbers and moves, dropping the punctuation and
 * the units of time in which engines differ. Tokens point into the line. */
#ifndef HARNESS_SUBJECTS_TOKENS_H
#define HARNESS_SUBJECTS_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_ODD_MOVE,   /* could be a broken move: a9a8, e7e8?, 0000 */
    TOKEN_SHORT_MOVE, /* SAN */
    TOKEN_LONG_MOVE   /* names both squares */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
    uint64_t value;
} Token;

enum { MAX_TOKENS = 32 };

typedef struct {
    int count;
    Token at[MAX_TOKENS];
} Tokens;

/* Digits may be grouped by , . ' or _ and, with `spaced_digits`, by spaces. Stops at a newline. */
void tokens_split(const char *line, bool spaced_digits, Tokens *tokens);

/* The kind of one word that is not a number. */
TokenKind token_kind(const char *text, size_t length);

/* Trims the line, and turns each run of white space into one space. Returns `line`. */
char *squeeze_spaces(char *line);

bool tokens_include(const Tokens *tokens, const char *word);

#endif
