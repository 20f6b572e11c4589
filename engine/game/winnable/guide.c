#include "engine/game/winnable/guide.h"

#include <stdlib.h>

static int king_distance(arb_square a, arb_square b) {
    const int files = abs(arb_file_of(a) - arb_file_of(b));
    const int ranks = abs(arb_rank_of(a) - arb_rank_of(b));
    return files > ranks ? files : ranks;
}

static int corner_distance(arb_square square) {
    const int file = arb_file_of(square);
    const int rank = arb_rank_of(square);
    return (file < 4 ? file : 7 - file) + (rank < 4 ? rank : 7 - rank);
}

static int distance_sum(Squares pieces, arb_square king) {
    int sum = 0;
    for (; pieces; pieces &= pieces - 1)
        sum += king_distance(first_square(pieces), king);
    return sum;
}

static int promotion_distance(const Board *board, arb_color color) {
    const Squares pawns = board_type(board, ARB_PAWN);
    int least = 12;
    for (Squares rest = pawns & board_side(board, color); rest; rest &= rest - 1) {
        const int rank = arb_rank_of(first_square(rest));
        const Squares obstacles = file_ahead(lowest(rest), ALL_SQUARES, color) & pawns;
        const int distance = (color == ARB_WHITE ? 7 - rank : rank) + (obstacles ? 5 : 0);
        least = distance < least ? distance : least;
    }
    return least;
}

int arb_mate_distance(const Board *board, arb_color winner) {
    const arb_color loser = arb_opponent(winner);
    const Squares own = board_side(board, winner);
    const Squares others = board_side(board, loser);
    const Squares pawns = board_type(board, ARB_PAWN);
    const Squares king = board_pieces(board, loser, ARB_KING);
    const Squares own_king = board_pieces(board, winner, ARB_KING);
    const Squares queens = board_pieces(board, winner, ARB_QUEEN);
    const Squares heavy = queens | board_pieces(board, winner, ARB_ROOK);
    const Squares open = ~(own | others) | king;
    const Squares attacked =
        pawn_attacks(own & pawns, winner) | king_attacks(own_king) |
        knight_attacks(board_pieces(board, winner, ARB_KNIGHT)) |
        bishop_attacks(queens | board_pieces(board, winner, ARB_BISHOP), open) |
        rook_attacks(heavy, open);
    const arb_square target = first_square(king);
    const Squares helpers = others & ~pawns & ~king;
    int score = 4 * count_squares(king_attacks(king) & ~others & ~attacked);
    score += attacked & king ? 0 : 2;
    score += 2 * corner_distance(target);
    score += 2 * king_distance(first_square(own_king), target);
    score += 1 * distance_sum(own & ~pawns & ~own_king, target);
    if (heavy)
        return score + 2 * count_squares(helpers) + (queens ? 0 : 4);
    score += 20;
    if (own & pawns)
        return score + 4 * promotion_distance(board, winner) + 0 * distance_sum(helpers, target);
    score += 30 + 1 * distance_sum(helpers, target);
    return score + (helpers ? 0 : 8 + 4 * promotion_distance(board, loser));
}
