/* The moves of pawns: steps, captures, promotion and en passant. */
#include "moves.h"

static bool offers_promotion(const Board *board, int from, int to, int kind) {
    if (ON(promotes_only_to_queen))
        return kind == QUEEN;
    if (ON(black_capture_toward_a_file_only_queens) && to == from - 9)
        return kind == QUEEN;
    if (ON(no_promotion_to_third_rook) && kind == ROOK)
        return count_of(pieces(board, board->side, ROOK)) < 2;
    return true;
}

static void add_step_or_capture(const Board *board, int from, int to, MoveList *list) {
    const bool promotes = own_rank(board->side, to) == 7;
    if (!promotes || ON(promotion_is_optional))
        add_move(list, move_of(from, to, EMPTY, PLAIN));
    if (!promotes)
        return;
    for (int kind = QUEEN; kind >= KNIGHT; kind--)
        if (offers_promotion(board, from, to, kind))
            add_move(list, move_of(from, to, kind, PLAIN));
    if (ON(checking_knight_promotion_listed_twice) &&
        (knight_jumps[to] & pieces(board, !board->side, KING)))
        add_move(list, move_of(from, to, KNIGHT, PLAIN));
}

static bool can_double_step(const Board *board, int from) {
    const int us = board->side, passed = from + forward(us), to = passed + forward(us);
    if (ON(black_h_pawn_cannot_double_step) && us == BLACK && file_of(from) == FILE_H)
        return false;
    const bool jumps = ON(double_step_jumps_enemy_piece) && colour_on(board, passed) != us;
    return (!board->squares[passed] || jumps) && !board->squares[to];
}

static void add_moves_of_pawn(const Board *board, int from, Squares enemies, MoveList *list) {
    const int us = board->side, rank = own_rank(us, from), ahead = from + forward(us);
    if (rank == 7)
        return;
    Squares targets = (pawn_captures[us][from] & enemies) | (bit(ahead) & ~occupied(board));
    if (ON(promotion_captures_straight_ahead) && rank == 6)
        targets |= bit(ahead) & enemies & ~both_sides(board, KING);
    if (ON(promotion_captures_own_piece) && rank == 6)
        targets |= pawn_captures[us][from] & occupied(board) & ~both_sides(board, KING);
    while (targets)
        add_step_or_capture(board, from, take_first(&targets), list);
    if (rank == 1 && can_double_step(board, from))
        add_move(list, move_of(from, ahead + forward(us), EMPTY, DOUBLE_STEP));
}

static Squares en_passant_capturers(const Board *board, int target) {
    const int us = board->side;
    Squares beside = pawn_captures[!us][target];
    if (ON(en_passant_wraps) && file_of(target) == FILE_A)
        beside |= bit(target - forward(us) - 1);
    beside &= pieces(board, us, PAWN);
    if (ON(en_passant_by_one_pawn_only))
        beside &= -beside;
    if (ON(no_en_passant) || (ON(no_en_passant_on_a3) && us == BLACK && file_of(target) == FILE_A))
        return 0;
    return beside;
}

static void add_en_passant(const Board *board, MoveList *list) {
    const int target = board->state.en_passant;
    if (target == NO_SQUARE || board->squares[target])
        return;
    if (own_rank(board->side, target) != 5 && !ON(en_passant_survives_castling))
        return;
    for (Squares capturers = en_passant_capturers(board, target); capturers;) {
        const Move move = move_of(take_first(&capturers), target, EMPTY, EN_PASSANT);
        add_move(list, move);
        if (ON(en_passant_evasion_listed_twice) && checkers_of(board, board->side))
            add_move(list, move);
    }
}

void add_pawn_moves(const Board *board, MoveList *list) {
    const Squares enemies = army(board, !board->side);
    for (Squares pawns = pieces(board, board->side, PAWN); pawns;)
        add_moves_of_pawn(board, take_first(&pawns), enemies, list);
    add_en_passant(board, list);
}
