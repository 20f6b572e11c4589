#include "engine/core/backend.h"
#include "engine/core/fail.h"
#include "engine/notation/pattern.h"

#include <string.h>

static arb_wing wing_of(arb_move castling) {
    return arb_move_to(castling) > arb_move_from(castling) ? ARB_KINGSIDE : ARB_QUEENSIDE;
}

/* Castling in coordinates: e1h1, or in standard chess e1g1 and Ke1-g1. Never Kg1 or Kh1. */
static bool castling_fits(const arb_state *state, const arb_pattern *pattern, arb_move move,
                          arb_piece_type mover) {
    const arb_square king = arb_move_from(move);
    if (pattern->from_file != arb_file_of(king) || pattern->from_rank != arb_rank_of(king) ||
        pattern->to_rank != arb_rank_of(king) || pattern->promotion)
        return false;
    if (pattern->to_file == arb_file_of(arb_move_to(move)) && mover == ARB_NO_TYPE)
        return true;
    arb_position position;
    arb_store(state, &position);
    return !position.chess960 && (mover == ARB_NO_TYPE || mover == ARB_KING) &&
           pattern->to_file == (wing_of(move) == ARB_KINGSIDE ? 6 : 2);
}

static bool move_fits(const arb_state *state, const arb_pattern *pattern, arb_piece_type mover,
                      arb_move move) {
    if (pattern->castling != ARB_ANY)
        return arb_kind_of(move) == ARB_CASTLING && (int)wing_of(move) == pattern->castling;
    if (arb_kind_of(move) == ARB_CASTLING)
        return castling_fits(state, pattern, move, mover);
    return arb_square_fits(arb_move_to(move), pattern->to_file, pattern->to_rank) &&
           (mover == ARB_NO_TYPE || arb_type_of(arb_piece_on(state, arb_move_from(move))) == mover);
}

static void keep_fitting(const arb_state *state, const arb_pattern *pattern, arb_piece_type mover,
                         arb_move_list *list) {
    arb_legal_moves(state, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (move_fits(state, pattern, mover, list->moves[i]))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

void arb_moves_to(const arb_state *state, arb_piece_type type, arb_square to, arb_move_list *list) {
    if (state->backend->moves_to) {
        list->count = state->backend->moves_to(state, type, to, list->moves);
        return;
    }
    const arb_pattern pattern = {.from_file = ARB_ANY,
                                 .from_rank = ARB_ANY,
                                 .to_file = (int8_t)arb_file_of(to),
                                 .to_rank = (int8_t)arb_rank_of(to),
                                 .castling = ARB_ANY};
    keep_fitting(state, &pattern, type, list);
}

/* The legal moves that fit, origin and promotion aside. */
static void find_candidates(const arb_state *state, const arb_pattern *pattern,
                            arb_piece_type mover, arb_move_list *list) {
    arb_piece_type type = mover;
    if (type == ARB_NO_TYPE)
        type =
            arb_type_of(arb_piece_on(state, arb_square_at(pattern->from_file, pattern->from_rank)));
    const bool may_castle = (type == ARB_KING) & (pattern->from_rank != ARB_ANY);
    if (may_castle || type == ARB_NO_TYPE || pattern->to_rank == ARB_ANY)
        keep_fitting(state, pattern, mover, list);
    else
        arb_moves_to(state, type, arb_square_at(pattern->to_file, pattern->to_rank), list);
}

size_t arb_pattern_match(const arb_state *state, const arb_pattern *pattern, arb_language language,
                         arb_move found[2]) {
    if (!(pattern->languages >> language & 1))
        return 0;
    const arb_piece_type mover = arb_pattern_mover(pattern, language);
    const arb_piece_type promotion = arb_symbol_type(pattern->promotion, language);
    const int file = arb_pattern_file(pattern, mover);
    arb_move_list candidates;
    find_candidates(state, pattern, mover, &candidates);
    size_t count = 0;
    for (size_t i = 0; i < candidates.count && count < 2; i++) {
        const arb_move move = candidates.moves[i];
        if (arb_square_fits(arb_move_from(move), file, pattern->from_rank) &&
            arb_promotion_of(move) == promotion)
            found[count++] = move;
    }
    return count;
}

bool arb_move_read(const arb_state *state, const char *text, arb_language language, arb_move *move,
                   arb_error *error) {
    arb_pattern pattern;
    if (!arb_pattern_parse(text, strlen(text), &pattern))
        return ARB_FAIL(error, ARB_ERROR_SYNTAX,
                        "'%.40s' is not a move; write it like Nf3, Ng1-f3 or g1f3", text);
    arb_move found[2];
    if (arb_pattern_match(state, &pattern, language, found) == 1) {
        *move = found[0];
        return true;
    }
    arb_error refusal;
    const char *article = arb_pattern_refusal(state, &pattern, language, text, &refusal);
    if (article)
        return ARB_FAIL(error, refusal.code, "%s (FIDE %s)", refusal.message, article);
    return ARB_FAIL(error, refusal.code, "%s", refusal.message);
}

unsigned arb_move_languages(const char *text) {
    arb_pattern pattern;
    return arb_pattern_parse(text, strlen(text), &pattern) ? pattern.languages : 0;
}
