#include "engine/perft/statistics.h"

#include <arbiter/position.h>

#include <stdlib.h>

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool nothing_between(const arb_position *position, arb_square from, arb_square to) {
    const int step =
        8 * sign(arb_rank_of(to) - arb_rank_of(from)) + sign(arb_file_of(to) - arb_file_of(from));
    for (int square = from + step; square != to; square += step)
        if (position->board[square] != ARB_NO_PIECE)
            return false;
    return true;
}

static bool attacks(const arb_position *position, arb_square from, arb_square king) {
    const arb_piece_type type = arb_type_of(position->board[from]);
    const int files = abs(arb_file_of(king) - arb_file_of(from));
    const int ranks = arb_rank_of(king) - arb_rank_of(from);
    if (type == ARB_PAWN)
        return files == 1 && ranks == (arb_color_of(position->board[from]) == ARB_WHITE ? 1 : -1);
    if (type == ARB_KNIGHT)
        return files * abs(ranks) == 2;
    const bool diagonal = files == abs(ranks) && (type == ARB_BISHOP || type == ARB_QUEEN);
    const bool straight = files * ranks == 0 && (type == ARB_ROOK || type == ARB_QUEEN);
    return (diagonal || straight) && nothing_between(position, from, king);
}

/* Where the piece that might give check has landed: in castling, the rook. */
static arb_square landing(arb_move move) {
    const arb_square from = arb_move_from(move), to = arb_move_to(move);
    if (arb_kind_of(move) != ARB_CASTLING)
        return to;
    return arb_square_at(to > from ? 5 : 3, arb_rank_of(from));
}

static void tally_check(const arb_state *checked, arb_move move, arb_perft_statistics *statistics) {
    arb_position position;
    arb_store(checked, &position);
    const arb_color defender = arb_turn(&position);
    const arb_square king = arb_king_square(&position, defender);
    unsigned checkers = 0;
    for (arb_square from = 0; from < 64; from++)
        checkers += position.board[from] != ARB_NO_PIECE &&
                    arb_color_of(position.board[from]) != defender &&
                    attacks(&position, from, king);
    statistics->checks++;
    statistics->discovered_checks += checkers == 1 && !attacks(&position, landing(move), king);
    statistics->double_checks += checkers > 1;
    statistics->checkmates += arb_count(checked, 1) == 0;
}

uint64_t arb_statistics_tally(const arb_state *state, arb_perft_statistics *statistics) {
    arb_position position;
    arb_move_list list;
    arb_store(state, &position);
    arb_legal_moves(state, &list);
    for (size_t i = 0; i < list.count; i++) {
        const arb_move move = list.moves[i];
        const arb_move_kind kind = arb_kind_of(move);
        const bool lands_on_piece = position.board[arb_move_to(move)] != ARB_NO_PIECE;
        statistics->captures += kind == ARB_EN_PASSANT || (lands_on_piece && kind != ARB_CASTLING);
        statistics->en_passant += kind == ARB_EN_PASSANT;
        statistics->castlings += kind == ARB_CASTLING;
        statistics->promotions += arb_promotion_of(move) != ARB_NO_TYPE;
        arb_state next;
        arb_play(state, move, &next);
        if (arb_in_check(&next))
            tally_check(&next, move, statistics);
    }
    return list.count;
}

void arb_statistics_add(arb_perft_statistics *sum, const arb_perft_statistics *part) {
    sum->captures += part->captures;
    sum->en_passant += part->en_passant;
    sum->castlings += part->castlings;
    sum->promotions += part->promotions;
    sum->checks += part->checks;
    sum->discovered_checks += part->discovered_checks;
    sum->double_checks += part->double_checks;
    sum->checkmates += part->checkmates;
}
