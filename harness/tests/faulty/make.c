/* Making and unmaking a move: the pieces, the rights, the en passant square and the counters. */
#include "attacks.h"

#include <string.h>

static void castle(Board *board, Move move) {
    const int us = board->side;
    const bool rook_stays =
        ON(black_long_castling_leaves_rook) && us == BLACK && wing_of(move) == LONG_SIDE;
    set_square(board, move.from, EMPTY);
    if (!rook_stays) {
        set_square(board, move.to, EMPTY);
        set_square(board, rook_destination(move), piece_of(us, ROOK));
    }
    set_square(board, king_destination(move), piece_of(us, KING));
    if (ON(chess960_swap_loses_rook) && move.from == rook_destination(move))
        set_square(board, move.from, EMPTY);
}

static int square_of_victim(const Board *board, Move move) {
    const int us = board->side;
    if (move.type == EN_PASSANT) {
        const bool stays = ON(en_passant_on_h6_leaves_pawn) && move.to == H8 - 16;
        return stays ? move.to : move.to - forward(us);
    }
    if (ON(bishop_captures_en_passant) && move.to == board->state.en_passant &&
        kind_on(board, move.from) == BISHOP)
        return move.to - forward(us);
    return move.to;
}

static int promoted_piece(const Board *board, Move move, const Undo *undo) {
    if (ON(capturing_underpromotion_makes_queen) && undo->captured)
        return piece_of(board->side, QUEEN);
    if (ON(black_promotes_to_white_bishop) && move.promotion == BISHOP)
        return piece_of(WHITE, BISHOP);
    return piece_of(board->side, move.promotion);
}

static bool mover_loses_right(const Board *board, Move move, int kind, int wing, int rook) {
    const int us = board->side;
    if (kind == KING)
        return !(ON(long_right_returns_with_king) && wing == LONG_SIDE && move.type != CASTLING);
    if (kind != ROOK)
        return false;
    if (move.from == rook)
        return !(ON(right_returns_with_a8_rook) && rook == A8) &&
               !(ON(chess960_only_corner_rooks_lose_right) && file_of(rook) % 7 != 0);
    return (ON(black_rook_move_loses_both_rights) && us == BLACK &&
            (move.from == A8 || move.from == H8)) ||
           (ON(rook_leaving_far_corner_loses_right) && move.from == (rook ^ A8));
}

static bool opponent_loses_right(const Board *board, Move move, int kind, int rook) {
    if (move.to != rook)
        return (ON(castling_takes_opponents_rights) && move.type == CASTLING) ||
               (ON(check_takes_rights) && checkers_of(board, !board->side));
    return !ON(right_survives_rook_capture) && !ON(right_passes_to_recapturing_rook) &&
           !(ON(right_survives_capture_by_promotion) && move.promotion) &&
           !(ON(right_survives_capture_by_king) && kind == KING) &&
           !(ON(right_survives_capture_from_corner) && kind == ROOK && move.from == (rook ^ A8));
}

static void update_rights(Board *board, Move move, int kind) {
    if (kind != KING && kind != ROOK && own_rank(board->side, move.to) != 7 &&
        !ON(check_takes_rights))
        return;
    for (int wing = SHORT_SIDE; wing <= LONG_SIDE; wing++) {
        uint8_t *ours = &board->state.castling_rook[board->side][wing];
        uint8_t *theirs = &board->state.castling_rook[!board->side][wing];
        if (*ours != NO_SQUARE && mover_loses_right(board, move, kind, wing, *ours))
            *ours = NO_SQUARE;
        if (*theirs != NO_SQUARE && opponent_loses_right(board, move, kind, *theirs))
            *theirs = NO_SQUARE;
    }
}

static int next_en_passant(const Board *board, Move move, const Undo *undo) {
    const int us = board->side, kind = undo->moved & 7, behind = move.to - forward(us);
    if (move.type == DOUBLE_STEP)
        return behind;
    if (ON(en_passant_after_single_step) && kind == PAWN && move.from == behind &&
        own_rank(us, move.to) == 3)
        return behind;
    if (ON(en_passant_after_rook_double_step) && kind == ROOK && own_rank(us, move.from) == 1 &&
        move.from == behind - forward(us))
        return behind;
    if ((ON(en_passant_survives_castling) && move.type == CASTLING) ||
        (ON(en_passant_survives_quiet_moves) && kind != PAWN && !undo->captured))
        return undo->state.en_passant;
    return NO_SQUARE;
}

static void update_counters(Board *board, Move move, const Undo *undo) {
    State *state = &board->state;
    bool resets = (undo->moved & 7) == PAWN || undo->captured;
    if (move.type == CASTLING)
        resets = ON(castling_resets_clock);
    if (ON(promotion_keeps_clock_running) && move.promotion && !undo->captured)
        resets = false;
    state->clock = resets ? 0 : state->clock + 1;
    state->move_number += board->side == BLACK;
    if (ON(clock_wraps_at_128))
        state->clock %= 128;
    if (ON(move_number_wraps_at_256))
        state->move_number %= 256;
    /* Packed into six bits, below White's right to castle short. */
    if (ON(clock_overflows_into_rights) && state->clock == 64)
        state->castling_rook[WHITE][SHORT_SIDE] = NO_SQUARE;
}

void make_move(Board *board, Move move, Undo *undo) {
    undo->state = board->state;
    undo->moved = board->squares[move.from];
    undo->captured_on = square_of_victim(board, move);
    undo->captured = board->squares[undo->captured_on];
    if (move.type == CASTLING) {
        castle(board, move);
    } else {
        if (undo->captured_on != move.to)
            set_square(board, undo->captured_on, EMPTY);
        set_square(board, move.from, EMPTY);
        set_square(board, move.to,
                   move.promotion ? promoted_piece(board, move, undo) : undo->moved);
    }
    update_rights(board, move, undo->moved & 7);
    board->state.en_passant = (uint8_t)next_en_passant(board, move, undo);
    board->state.has_double_stepped = move.type == DOUBLE_STEP;
    update_counters(board, move, undo);
    board->side = !board->side;
}

static void uncastle(Board *board, Move move, const Undo *undo) {
    const int corner = home_square(board->side, wing_of(move) == SHORT_SIDE ? FILE_H : FILE_A);
    set_square(board, king_destination(move), EMPTY);
    set_square(board, rook_destination(move), EMPTY);
    set_square(board, ON(chess960_undo_puts_rook_in_corner) ? corner : move.to, undo->captured);
    set_square(board, move.from, undo->moved);
}

static void put_back(Board *board, Move move, const Undo *undo) {
    set_square(board, move.from, undo->moved);
    set_square(board, move.to, EMPTY);
    if (!undo->captured || (ON(undo_of_knight_promotion_loses_victim) && move.promotion == KNIGHT))
        return;
    const bool misplaced = ON(undo_of_black_en_passant_misplaces_pawn) && board->side == BLACK;
    set_square(board, misplaced ? move.to : undo->captured_on, undo->captured);
}

static void restore_state(Board *board, Move move, const Undo *undo) {
    if (ON(undo_of_capture_forgets_rights) && undo->captured && move.type != CASTLING) {
        State kept = undo->state;
        memcpy(kept.castling_rook[!board->side], board->state.castling_rook[!board->side],
               sizeof kept.castling_rook[0]);
        board->state = kept;
    } else {
        board->state = undo->state;
    }
    if (ON(undo_forgets_en_passant))
        board->state.en_passant = NO_SQUARE;
    if (ON(undo_of_capture_forgets_clock) && undo->captured && move.type != CASTLING)
        board->state.clock = 0;
}

void unmake_move(Board *board, Move move, const Undo *undo) {
    board->side = !board->side;
    if (move.type == CASTLING)
        uncastle(board, move, undo);
    else
        put_back(board, move, undo);
    restore_state(board, move, undo);
}
