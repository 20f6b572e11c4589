#include "engine/game/winnable/guide.h"

#include <stdlib.h>

#define CORNERS UINT64_C(0x8100000000000081)

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int king_distance(arb_square a, arb_square b) {
    const int files = abs(arb_file_of(a) - arb_file_of(b));
    const int ranks = abs(arb_rank_of(a) - arb_rank_of(b));
    return files > ranks ? files : ranks;
}

static int distance_sum(Squares pieces, arb_square king) {
    int sum = 0;
    for (; pieces; pieces &= pieces - 1)
        sum += king_distance(first_square(pieces), king);
    return sum;
}

/* Bishops alone mate most easily in a corner of their colour. */
static int corner_distance(const Board *board, Squares officers, arb_square king) {
    Squares corners = CORNERS;
    if (officers && !(officers & ~board_type(board, ARB_BISHOP)))
        corners &= (officers & LIGHT_SQUARES ? LIGHT_SQUARES : 0) |
                   (officers & ~LIGHT_SQUARES ? ~LIGHT_SQUARES : 0);
    int least = 14;
    for (; corners; corners &= corners - 1) {
        const arb_square corner = first_square(corners);
        least = lesser(least, abs(arb_file_of(king) - arb_file_of(corner)) +
                                  abs(arb_rank_of(king) - arb_rank_of(corner)));
    }
    return least;
}

/* Steps for the best placed pawn, and some more if another pawn is in its way. */
static int promotion_distance(const Board *board, arb_color color) {
    const Squares pawns = board_type(board, ARB_PAWN);
    const Squares hindered = file_ahead(pawns, ALL_SQUARES, arb_opponent(color));
    int least = 12;
    for (Squares rest = pawns & board_side(board, color); rest; rest &= rest - 1) {
        const int rank = arb_rank_of(first_square(rest));
        const int steps_left = color == ARB_WHITE ? 7 - rank : rank;
        least = lesser(least, steps_left + (lowest(rest) & hindered ? 5 : 0));
    }
    return least;
}

static Squares attacked_by(const Board *board, arb_color color, Squares open) {
    const Squares queens = board_pieces(board, color, ARB_QUEEN);
    return pawn_attacks(board_pieces(board, color, ARB_PAWN), color) |
           knight_attacks(board_pieces(board, color, ARB_KNIGHT)) |
           bishop_attacks(queens | board_pieces(board, color, ARB_BISHOP), open) |
           rook_attacks(queens | board_pieces(board, color, ARB_ROOK), open) |
           king_attacks(board_pieces(board, color, ARB_KING));
}

/* How far the winner is from owning a queen. With no pawn it never will be, and then needs the
 * loser to have a piece for the king's flight square. */
static int lack_of_force(const Board *board, arb_color winner, Squares helpers) {
    if (board_pieces(board, winner, ARB_QUEEN))
        return 0;
    if (board_pieces(board, winner, ARB_ROOK))
        return 4;
    if (board_pieces(board, winner, ARB_PAWN))
        return 20 + 4 * promotion_distance(board, winner);
    return 50 + (helpers ? 0 : 8 + 4 * promotion_distance(board, arb_opponent(winner)));
}

Distances arb_mate_distances(const Board *board, arb_color winner) {
    const arb_color loser = arb_opponent(winner);
    const Squares not_officers = board_type(board, ARB_PAWN) | board_type(board, ARB_KING);
    const Squares officers = board_side(board, winner) & ~not_officers;
    const Squares defenders = board_side(board, loser) & ~not_officers;
    /* A queen beside its king parries nearly every check. */
    const Squares helpers = defenders & ~board_type(board, ARB_QUEEN);
    const Squares king = board_pieces(board, loser, ARB_KING);
    const arb_square target = first_square(king);
    const Squares attacked = attacked_by(board, winner, ~board_occupied(board) | king);

    const int flights = count_squares(king_attacks(king) & ~board_side(board, loser) & ~attacked);
    const int unchecked = !(attacked & king);
    const int corner = corner_distance(board, officers, target);
    const int kings = king_distance(first_square(board_pieces(board, winner, ARB_KING)), target);
    const int lack = lack_of_force(board, winner, helpers);
    return (Distances){
        .by_force = 4 * flights + 1 * unchecked + 2 * corner + 2 * kings +
                    1 * distance_sum(officers, target) + lack +
                    (lack < 20 ? 2 * count_squares(defenders) : 0),
        .by_smothering = 4 * flights + 2 * unchecked + 3 * corner + 1 * kings +
                         1 * distance_sum(helpers, target) +
                         6 * (32 - lesser(32, count_squares(helpers | officers))) +
                         (officers ? 0 : 20),
    };
}
