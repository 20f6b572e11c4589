/* What the text of a move says, before a position and a language give it meaning. */
#ifndef ENGINE_NOTATION_PATTERN_H
#define ENGINE_NOTATION_PATTERN_H

#include "engine/notation/language.h"

enum { ARB_ANY = -1 };

/* A piece as written: 0 for none, an arb_piece_type where no language is needed to tell, else an
 * upper-case letter. */
typedef char arb_symbol;

typedef struct {
    arb_symbol piece;
    arb_symbol promotion;
    int8_t from_file, from_rank, to_file, to_rank; /* or ARB_ANY */
    int8_t castling;                               /* an arb_wing, or ARB_ANY for other moves */
    bool captures;
    uint8_t languages; /* a bit for each that has its letters */
} arb_pattern;

/* False if the `length` bytes of `text` are a move in no language. */
bool arb_pattern_parse(const char *text, size_t length, arb_pattern *pattern);

/* ARB_NO_TYPE for no symbol. The language must have the letter. */
static inline arb_piece_type arb_symbol_type(arb_symbol symbol, arb_language language) {
    return ((symbol == 'R') & (language == ARB_ENGLISH))
               ? ARB_ROOK
               : (arb_piece_type)arb_letters[(int)symbol].type;
}

/* The piece that must move; ARB_NO_TYPE for bare coordinates, which fit any. */
static inline arb_piece_type arb_pattern_mover(const arb_pattern *pattern, arb_language language) {
    const bool is_pawn = !pattern->piece & (pattern->from_rank == ARB_ANY);
    return (arb_piece_type)(arb_symbol_type(pattern->piece, language) + is_pawn * ARB_PAWN);
}

/* The file that the move must start on, or ARB_ANY: "d5" is a step, never exd5. */
static inline int arb_pattern_file(const arb_pattern *pattern, arb_piece_type mover) {
    const bool is_step = (mover == ARB_PAWN) & (pattern->from_file == ARB_ANY) & !pattern->captures;
    return is_step ? pattern->to_file : pattern->from_file;
}

static inline bool arb_square_fits(arb_square square, int file, int rank) {
    const int its_file = arb_file_of(square), its_rank = arb_rank_of(square);
    return ((file == ARB_ANY) | (file == its_file)) & ((rank == ARB_ANY) | (rank == its_rank));
}

/* The legal moves that take a piece of `type` to `to`, castling aside, on any backend. */
void arb_moves_to(const arb_state *state, arb_piece_type type, arb_square to, arb_move_list *list);

/* Stores the legal moves that fit the pattern, two at most, and returns how many. */
size_t arb_pattern_match(const arb_state *state, const arb_pattern *pattern, arb_language language,
                         arb_move found[2]);

/* Says why the pattern does not give exactly one move, quoting `text`. Returns the article of the
 * Laws that forbids the move, or NULL if it is the writing that is at fault. */
const char *arb_pattern_refusal(const arb_state *state, const arb_pattern *pattern,
                                arb_language language, const char *text, arb_error *error);

#endif
