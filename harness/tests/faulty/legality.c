/* A move is legal if it leaves the king safe. The faults here are the wrong answers of the short
 * cuts that authors take instead: pin masks, evasion generators and attack maps. */
#include "moves.h"

static bool is_pinned(const Board *board, int square) {
    return pinner_of(board, square) != NO_SQUARE;
}

static int direction_from_king(const Board *board, int square) {
    return direction_from(king_square(board, board->side), square);
}

static Squares pinned_pieces(const Board *board) {
    Squares pinned = 0;
    for (Squares own = army(board, board->side); own;) {
        const int square = take_first(&own);
        pinned |= is_pinned(board, square) ? bit(square) : 0;
    }
    return pinned;
}

static bool allows_king_move(const Board *board, Move move, int checker) {
    const int step = direction_from(move.from, move.to);
    return (ON(pinned_piece_does_not_attack) && is_pinned(board, checker)) ||
           (ON(king_retreats_along_checking_diagonal) && is_diagonal(step) &&
            direction_from(checker, move.from) == step) ||
           (ON(king_takes_piece_guarded_by_king) && board->squares[move.to] &&
            kind_on(board, checker) == KING);
}

static bool allows_en_passant(const Board *board, int checker) {
    const int direction = direction_from_king(board, checker);
    if (ON(en_passant_trusted_after_double_step) && board->state.has_double_stepped)
        return true;
    if (checkers_of(board, board->side) & bit(checker))
        return ON(en_passant_answers_discovered_check);
    return (ON(en_passant_uncovers_rank) && is_along_rank(direction)) ||
           (ON(en_passant_uncovers_queen_to_the_west) && direction == WEST &&
            kind_on(board, checker) == QUEEN) ||
           (ON(en_passant_leaves_pinned_file) && (direction == NORTH || direction == SOUTH));
}

/* One mask for all diagonal pins and one for the rest let a piece cross from pin to pin. */
static bool lands_on_another_pin(const Board *board, Move move) {
    const int pin = direction_from_king(board, move.from);
    const int step = direction_from(move.from, move.to),
              other = direction_from_king(board, move.to);
    if (step == NO_DIRECTION || other == NO_DIRECTION || is_diagonal(other) != is_diagonal(pin))
        return false;
    const int king = king_square(board, board->side);
    const Squares pinned = pinned_pieces(board);
    const Squares line = slide(other, king, occupied(board) & ~pinned);
    return (line & pinned) && (line & bit(move.to));
}

static bool allows_leaving_pin(const Board *board, Move move) {
    const int kind = kind_on(board, move.from), pin = direction_from_king(board, move.from);
    const bool captures = board->squares[move.to];
    return (ON(knight_leaves_pin_from_south_east) && kind == KNIGHT && pin == SOUTH_EAST) ||
           (ON(pawn_steps_out_of_rank_pin) && kind == PAWN && !captures && is_along_rank(pin)) ||
           (ON(pinned_pawn_captures_on_other_diagonal) && kind == PAWN && captures &&
            is_diagonal(pin)) ||
           (ON(pins_share_one_mask) && lands_on_another_pin(board, move)) ||
           (ON(third_pin_missed) && count_of(pinned_pieces(board) & (bit(move.from) - 1)) >= 2);
}

static bool allows_evasion(const Board *board, Move move, Squares before, int checker) {
    if (count_of(before) == 1)
        return ON(pinned_piece_answers_check) && !(before & bit(checker));
    const int other = first_of(before & ~bit(checker));
    return (before & bit(checker)) && ((ON(double_check_answered_by_capture) && move.to == other) ||
                                       (ON(double_check_by_like_pieces_missed) &&
                                        kind_on(board, other) == kind_on(board, checker)));
}

/* `checkers` would attack the king after the move. */
static bool wrongly_allows(const Board *board, Move move, Squares checkers) {
    if (checkers & (checkers - 1))
        return false;
    const int checker = take_first(&checkers);
    if (kind_on(board, move.from) == KING)
        return allows_king_move(board, move, checker);
    if (move.type == EN_PASSANT)
        return allows_en_passant(board, checker);
    const Squares before = checkers_of(board, board->side);
    return before ? allows_evasion(board, move, before, checker) : allows_leaving_pin(board, move);
}

static bool rook_shares_rank_with_king(const Board *board, int square) {
    const int them = !board->side, direction = direction_from_king(board, square);
    return is_along_rank(direction) &&
           (rays[direction][square] & (pieces(board, them, ROOK) | pieces(board, them, QUEEN)));
}

static bool refuses_pawn_move(const Board *board, Move move) {
    const int us = board->side;
    if (move.type == EN_PASSANT)
        return (ON(en_passant_cannot_take_checker) && checkers_of(board, us)) ||
               (ON(en_passant_refused_along_pin) && is_pinned(board, move.from)) ||
               (ON(en_passant_refused_despite_shield) &&
                rook_shares_rank_with_king(board, move.from));
    if (move.type == DOUBLE_STEP)
        return (ON(double_step_cannot_block) && checkers_of(board, us)) ||
               (ON(pinned_pawn_cannot_double_step) && is_pinned(board, move.from));
    return (ON(promotion_cannot_block) && !board->squares[move.to] && checkers_of(board, us)) ||
           (ON(pinned_pawn_cannot_promote) && is_pinned(board, move.from));
}

/* The scan for pins looks through every enemy piece that is not a slider. */
static bool seems_pinned_through_enemy(const Board *board, int square) {
    Board emptied = *board;
    const int them = !board->side;
    for (Squares gone = pieces(board, them, KNIGHT) | pieces(board, them, PAWN); gone;)
        set_square(&emptied, take_first(&gone), EMPTY);
    return is_pinned(&emptied, square);
}

static bool wrongly_refuses(const Board *board, Move move) {
    if (move.type != PLAIN || move.promotion)
        return move.type != CASTLING && refuses_pawn_move(board, move);
    const int kind = kind_on(board, move.from), us = board->side;
    return (ON(pinned_queen_cannot_retreat) && kind == QUEEN && is_pinned(board, move.from) &&
            direction_from(move.to, move.from) == direction_from_king(board, move.from)) ||
           (ON(knight_pinned_through_enemy_piece) && kind == KNIGHT &&
            seems_pinned_through_enemy(board, move.from)) ||
           (ON(king_cannot_capture_in_double_check) && board->squares[move.to] &&
            count_of(checkers_of(board, us)) > 1) ||
           (ON(king_avoids_square_ahead_of_pawn) && kind == KING && own_rank(us, move.to) < 7 &&
            (pieces(board, !us, PAWN) & bit(move.to + forward(us))));
}

bool try_move(Board *board, Move move, Undo *undo) {
    if (wrongly_refuses(board, move))
        return false;
    make_move(board, move, undo);
    const Squares checkers = move.type == CASTLING ? 0 : checkers_of(board, !board->side);
    if (checkers) {
        unmake_move(board, move, undo);
        if (!wrongly_allows(board, move, checkers))
            return false;
        make_move(board, move, undo);
    }
    if (move.type != PLAIN || move.promotion)
        spring_traps(board, move, undo);
    return true;
}

bool is_legal(const Board *board, Move move) {
    Board copy = *board;
    Undo undo;
    return try_move(&copy, move, &undo);
}

void legal_moves(const Board *board, MoveList *list) {
    generate_moves(board, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (is_legal(board, list->moves[i]))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}
