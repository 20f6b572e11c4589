/* Crashes and a hang, all deliberate: none rests on undefined behaviour. */
#include "moves.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static bool took_castling_rook(const Board *board, Move move, const Undo *undo) {
    const uint8_t *rooks = undo->state.castling_rook[board->side];
    return move.to == rooks[SHORT_SIDE] || move.to == rooks[LONG_SIDE];
}

void spring_traps(const Board *board, Move move, const Undo *undo) {
    if (ON(aborts_when_en_passant_uncovers_check) && move.type == EN_PASSANT &&
        (checkers_of(board, board->side) & ~bit(move.to)))
        abort();
    if (ON(crashes_when_promotion_takes_castling_rook) && move.promotion &&
        took_castling_rook(board, move, undo))
        raise(SIGSEGV);
    if (ON(hangs_when_castling_gives_check) && move.type == CASTLING &&
        checkers_of(board, board->side)) {
        /* Asleep rather than spinning, and not for ever, in case nobody is left to end it. */
        sleep(600);
        abort();
    }
}
