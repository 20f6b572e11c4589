/* Whether castling is possible, by one rule for standard chess and Chess960. */
#include "moves.h"

/* Two squares of one rank, and all between them. */
static Squares span(int one, int other) {
    const int low = one < other ? one : other, high = one < other ? other : one;
    return (bit(high) - bit(low)) | bit(high);
}

static bool way_is_clear(const Board *board, Move move) {
    const int us = board->side;
    const Squares b_file = bit(home_square(us, FILE_B));
    Squares way = span(move.from, king_destination(move)) | span(move.to, rook_destination(move));
    if (ON(chess960_rook_destination_unchecked))
        way = span(move.from, king_destination(move)) | span(move.from, move.to);
    if (ON(long_castling_jumps_b_file) ||
        (ON(start_sets_up_wrong_castling_path) && board->is_from_start))
        way &= ~b_file;
    if (ON(long_castling_jumps_enemy_on_b_file))
        way &= ~(b_file & army(board, !us));
    return !(way & occupied(board) & ~bit(move.from) & ~bit(move.to));
}

static Squares squares_to_keep_safe(const Board *board, Move move) {
    const int us = board->side, destination = king_destination(move);
    const bool is_long = wing_of(move) == LONG_SIDE;
    Squares path = span(move.from, destination);
    if (ON(chess960_king_path_starts_on_e_file))
        path = bit(move.from) | span(home_square(us, FILE_E), destination);
    if (ON(castles_out_of_check))
        path &= ~bit(move.from);
    if (ON(castles_through_check))
        path &= bit(move.from) | bit(destination);
    if (ON(black_castles_long_into_check) && us == BLACK && is_long)
        path &= ~bit(destination);
    if (ON(long_castling_needs_safe_b_file) && is_long)
        path |= bit(home_square(us, FILE_B));
    if (ON(attacked_rook_cannot_castle))
        path |= bit(move.to);
    return path;
}

static bool path_is_safe(const Board *board, Move move) {
    const int them = !board->side;
    /* In Chess960 the rook may be all that shields the king's destination. */
    const Squares blockers =
        occupied(board) & ~(ON(chess960_rook_still_shields) ? 0 : bit(move.to));
    Squares overlooked = 0;
    if (ON(castling_overlooks_pawns))
        overlooked |= pieces(board, them, PAWN);
    if (ON(castling_overlooks_king))
        overlooked |= pieces(board, them, KING);
    for (Squares path = squares_to_keep_safe(board, move); path;)
        if (attackers_of(board, take_first(&path), them, blockers) & ~overlooked)
            return false;
    return true;
}

/* A right should imply that both pieces are at home. Authors who keep rights badly often look at
 * the board as well, which hides the fault until a piece comes back. */
static bool pieces_are_home(const Board *board, int king, int rook) {
    const int us = board->side;
    if (king == NO_SQUARE || king == rook || own_rank(us, king) != 0)
        return false;
    if (!board->chess960 && file_of(king) != FILE_E)
        return false;
    const bool looks = ON(right_returns_with_a8_rook) || ON(right_passes_to_recapturing_rook) ||
                       ON(chess960_only_corner_rooks_lose_right);
    return !looks || board->squares[rook] == piece_of(us, ROOK);
}

void add_castling(const Board *board, MoveList *list) {
    const int king = king_square(board, board->side);
    for (int wing = SHORT_SIDE; wing <= LONG_SIDE; wing++) {
        const int rook = board->state.castling_rook[board->side][wing];
        if (rook == NO_SQUARE || !pieces_are_home(board, king, rook))
            continue;
        const Move move = move_of(king, rook, EMPTY, CASTLING);
        if (ON(chess960_king_must_move) && king == king_destination(move))
            continue;
        if (way_is_clear(board, move) && path_is_safe(board, move))
            add_move(list, move);
    }
}
