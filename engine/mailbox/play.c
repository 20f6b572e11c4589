/* The board after a move. */
#include "engine/mailbox/board.h"

/* 3.8.2: both pieces are lifted first, since in Chess960 each may land on the other's square. */
static void castle(Board *board, Place king, Place rook) {
    put(board, king, ARB_NO_PIECE);
    put(board, rook, ARB_NO_PIECE);
    put(board, castled_king(king, rook), arb_piece_of(board->turn, ARB_KING));
    put(board, castled_rook(king, rook), arb_piece_of(board->turn, ARB_ROOK));
}

static void move_piece(Board *board, arb_move move, Place from, Place to) {
    put(board, to, piece_at(board, from)); /* 3.1.1: what stood there is captured */
    put(board, from, ARB_NO_PIECE);
    if (arb_kind_of(move) == ARB_EN_PASSANT) /* 3.7.3.1 */
        put(board, (Place){to.file, from.rank}, ARB_NO_PIECE);
    if (arb_promotion_of(move) != ARB_NO_TYPE) /* 3.7.3.5 */
        put(board, to, arb_piece_of(board->turn, arb_promotion_of(move)));
}

/* 3.8.2.1: a rook that moves or is captured takes its right with it. */
static void lose_right_at(Board *board, arb_color color, Place place) {
    for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
        if (place.rank == nth_rank(color, 1) && place.file == board->castling_file[color][wing])
            board->castling_file[color][wing] = NO_FILE;
}

static uint32_t one_more(uint32_t counter) {
    return counter < ARB_MAX_COUNTER ? counter + 1 : counter;
}

Board arb_mailbox_after(const Board *board, arb_move move) {
    const arb_color us = board->turn;
    const Place from = place_of(arb_move_from(move));
    const Place to = place_of(arb_move_to(move));
    const arb_piece_type mover = arb_type_of(piece_at(board, from));
    const bool castles = arb_kind_of(move) == ARB_CASTLING;
    const bool captures = !castles && piece_at(board, to) != ARB_NO_PIECE;

    Board after = *board;
    if (castles)
        castle(&after, from, to);
    else
        move_piece(&after, move, from, to);

    if (mover == ARB_KING) { /* 3.8.2.1 */
        after.castling_file[us][ARB_QUEENSIDE] = NO_FILE;
        after.castling_file[us][ARB_KINGSIDE] = NO_FILE;
    }
    lose_right_at(&after, us, from);
    lose_right_at(&after, arb_opponent(us), to);

    /* 3.7.3.2: en passant is open for the next move only. */
    const bool double_step = mover == ARB_PAWN && to.rank == from.rank + 2 * forward(us);
    after.double_step_file = double_step ? to.file : NO_FILE;

    /* 9.3: only a pawn move or a capture restarts the count. */
    after.halfmove_clock = mover == ARB_PAWN || captures ? 0 : one_more(board->halfmove_clock);
    if (us == ARB_BLACK)
        after.fullmove_number = one_more(board->fullmove_number);
    after.turn = arb_opponent(us); /* 1.2 */
    return after;
}
