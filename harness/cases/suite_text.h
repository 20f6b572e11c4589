/* The small parts of a suite's line, as editors and spreadsheets leave them: positions, cells,
 * depths and numbers. */
#ifndef HARNESS_CASES_SUITE_TEXT_H
#define HARNESS_CASES_SUITE_TEXT_H

#include "harness/support/text.h"

#include <stdint.h>

#define DIGITS "0123456789"
#define DELIMITERS ",;|\t"
#define SEPARATORS " \"" DELIMITERS

/* Part of a line; it has no terminator of its own. */
typedef struct {
    const char *text;
    size_t length;
} Span;

/* The arguments for a "%.*s" that quotes at most 60 bytes. */
#define QUOTED(span) (int)((span).length < 60 ? (span).length : 60), (span).text

/* Replaces `plain` with `line`, its typographic spaces, quotes and dashes made ASCII. */
void suite_make_plain(const char *line, Text *plain);

bool suite_is_blank_or_comment(const char *line);
bool suite_is_comment(const char *text);

/* Where a FEN's board or "startpos" stands, even a broken board; NULL if nowhere. */
const char *suite_find_position(const char *line);

/* Past `word` if the text starts with it, in any letter case and as a whole word; else NULL. */
const char *suite_after_word(const char *text, const char *word);

/* Takes the next cell, without its quotes and outer spaces; `*cursor` is NULL after the last. */
Span suite_next_cell(const char **cursor, char delimiter);

/* Past an opcode that names a depth (D3, perft3, perft 3, depth=3, perft(3)); else NULL. */
const char *suite_after_depth(const char *text, unsigned *depth);

/* The number that starts at `text`, with its separators, and any junk stuck to it. */
Span suite_number_at(const char *text);

/* Digits, perhaps with a sign, separators or an exponent. */
bool suite_is_numeric(Span span);

/* How many of the parts between `separators` are whole numbers. */
size_t suite_count_numbers(Span span, const char *separators);

/* Reads 8902, 8,902, 8 902, 8902.0 or 8.902E+03; returns NULL, or why the text is no count.
 * `is_first` says that no earlier count has shown how this line writes its numbers. */
const char *suite_read_count(Span span, bool is_first, uint64_t *count);

#endif
