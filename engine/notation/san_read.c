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

static bool move_fits(const arb_state *state, const arb_pattern *pattern, arb_language language,
                      arb_move move) {
    if (pattern->castling != ARB_ANY)
        return arb_kind_of(move) == ARB_CASTLING && (int)wing_of(move) == pattern->castling;
    const arb_piece_type mover = arb_pattern_mover(pattern, language);
    if (arb_kind_of(move) == ARB_CASTLING)
        return castling_fits(state, pattern, move, mover);
    const arb_square from = arb_move_from(move);
    /* "d5" is a step, never exd5. */
    const bool is_step = mover == ARB_PAWN && pattern->from_file == ARB_ANY && !pattern->captures;
    return arb_square_fits(arb_move_to(move), pattern->to_file, pattern->to_rank) &&
           arb_square_fits(from, is_step ? pattern->to_file : pattern->from_file,
                           pattern->from_rank) &&
           (mover == ARB_NO_TYPE || arb_type_of(arb_piece_on(state, from)) == mover) &&
           arb_promotion_of(move) == arb_symbol_type(pattern->promotion, language);
}

size_t arb_pattern_match(const arb_state *state, const arb_pattern *pattern, arb_language language,
                         arb_move found[2]) {
    if (!(arb_pattern_languages(pattern) >> language & 1))
        return 0;
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    /* Nearly every move names its target, which rules out most of the list at once. */
    const bool by_target = pattern->to_rank != ARB_ANY && pattern->from_rank == ARB_ANY;
    const arb_square target = arb_square_at(pattern->to_file, pattern->to_rank);
    size_t count = 0;
    for (size_t i = 0; i < legal.count; i++) {
        const arb_move move = legal.moves[i];
        if ((by_target && arb_move_to(move) != target) ||
            !move_fits(state, pattern, language, move))
            continue;
        if (count < 2)
            found[count] = move;
        count++;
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
    return arb_pattern_parse(text, strlen(text), &pattern) ? arb_pattern_languages(&pattern) : 0;
}
