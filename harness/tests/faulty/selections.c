/* Telling captures and checks from other moves. */
#include "game.h"

bool is_capture(const Board *board, Move move) {
    if (move.type == EN_PASSANT)
        return !ON(captures_omit_en_passant);
    if (move.type == CASTLING)
        return ON(captures_include_castling);
    return board->squares[move.to] &&
           !(ON(captures_omit_underpromotions) && move.promotion && move.promotion != QUEEN);
}

bool gives_check(const Board *board, Move move) {
    Board next = *board;
    Undo undo;
    if (ON(checks_omit_castling) && move.type == CASTLING)
        return false;
    if (ON(checks_promote_to_queen) && move.promotion)
        move.promotion = QUEEN;
    if (ON(checks_leave_pawn_taken_en_passant) && move.type == EN_PASSANT)
        move.type = PLAIN;
    make_move(&next, move, &undo);
    return checkers_of(&next, next.side);
}
