/* Whether a position that was read can be played from. */
#include "game.h"

static const Squares FIRST_RANK = 0xFF, LAST_RANK = (Squares)0xFF << A8;

static bool pawns_are_in_play(const Board *board) {
    const Squares barred = LAST_RANK | (ON(accepts_white_pawn_on_first_rank) ? 0 : FIRST_RANK);
    return !(pieces(board, WHITE, PAWN) & barred) &&
           !(pieces(board, BLACK, PAWN) & (FIRST_RANK | LAST_RANK));
}

static bool right_is_possible(const Board *board, int colour, int wing) {
    const int rook = board->state.castling_rook[colour][wing], king = king_square(board, colour);
    if (rook == NO_SQUARE)
        return true;
    const bool is_home =
        own_rank(colour, king) == 0 && (board->chess960 || file_of(king) == FILE_E);
    if (!is_home && !(colour == BLACK && ON(accepts_right_after_king_moved)))
        return false;
    return board->squares[rook] == piece_of(colour, ROOK) || ON(accepts_right_without_rook);
}

static bool en_passant_is_possible(const Board *board) {
    const int target = board->state.en_passant, us = board->side;
    if (target == NO_SQUARE)
        return true;
    return own_rank(us, target) == 5 && !board->squares[target] &&
           (!board->squares[target + forward(us)] || ON(accepts_en_passant_from_occupied_square)) &&
           (board->squares[target - forward(us)] == piece_of(!us, PAWN) ||
            ON(accepts_en_passant_without_pawn));
}

static bool is_wrongly_refused(const Board *board) {
    const Squares checkers = checkers_of(board, board->side);
    return (ON(rejects_double_check_with_a_pawn) && count_of(checkers) == 2 &&
            checkers & both_sides(board, PAWN)) ||
           (ON(rejects_fen_with_three_bishops) && (count_of(pieces(board, WHITE, BISHOP)) > 2 ||
                                                   count_of(pieces(board, BLACK, BISHOP)) > 2)) ||
           (ON(rejects_fen_with_clock_over_100) && board->state.clock > 100);
}

bool is_valid(const Board *board) {
    for (int colour = WHITE; colour <= BLACK; colour++)
        if (count_of(pieces(board, colour, KING)) != 1 ||
            !right_is_possible(board, colour, SHORT_SIDE) ||
            !right_is_possible(board, colour, LONG_SIDE))
            return false;
    const Squares overlooked = ON(accepts_kings_side_by_side) ? both_sides(board, KING) : 0;
    return pawns_are_in_play(board) && en_passant_is_possible(board) &&
           (!(checkers_of(board, !board->side) & ~overlooked) || ON(accepts_opponent_in_check)) &&
           !is_wrongly_refused(board);
}
