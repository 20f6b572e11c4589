/* What the text of a move says, before a position and a language give it meaning. */
#ifndef ENGINE_NOTATION_PATTERN_H
#define ENGINE_NOTATION_PATTERN_H

#include <arbiter/san.h>

enum { ARB_ANY = -1 };

/* A piece as written: 0 for none, an arb_piece_type where no language is needed to tell, else an
 * upper-case letter. */
typedef char arb_symbol;

typedef struct {
    arb_symbol piece;
    arb_symbol promotion;
    int8_t from_file, from_rank, to_file, to_rank; /* or ARB_ANY */
    int8_t castling;                               /* an arb_wing, or ARB_ANY for other moves */
    bool captures, checks;
} arb_pattern;

/* False if the `length` bytes of `text` are a move in no language. */
bool arb_pattern_parse(const char *text, size_t length, arb_pattern *pattern);

/* A bit for each language that has the pattern's letters. */
unsigned arb_pattern_languages(const arb_pattern *pattern);

/* ARB_NO_TYPE for no symbol, and for a letter that the language lacks. */
arb_piece_type arb_symbol_type(arb_symbol symbol, arb_language language);

/* The piece that must move; ARB_NO_TYPE for bare coordinates, which fit any. */
arb_piece_type arb_pattern_mover(const arb_pattern *pattern, arb_language language);

static inline bool arb_square_fits(arb_square square, int file, int rank) {
    return (file == ARB_ANY || file == arb_file_of(square)) &&
           (rank == ARB_ANY || rank == arb_rank_of(square));
}

/* How many legal moves fit the pattern; `found` gets the first two. */
size_t arb_pattern_match(const arb_state *state, const arb_pattern *pattern, arb_language language,
                         arb_move found[2]);

/* Says why the pattern does not give exactly one move, quoting `text`. Returns the article of the
 * Laws that forbids the move, or NULL if it is the writing that is at fault. */
const char *arb_pattern_refusal(const arb_state *state, const arb_pattern *pattern,
                                arb_language language, const char *text, arb_error *error);

#endif
