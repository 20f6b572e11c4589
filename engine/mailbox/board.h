/* The mailbox backend: the Laws, article by article, on an array of squares. It is the reference,
 * so it is never optimised. */
#ifndef ENGINE_MAILBOX_BOARD_H
#define ENGINE_MAILBOX_BOARD_H

#include <arbiter/types.h>

typedef struct {
    int file, rank;
} Place;

typedef struct {
    arb_piece pieces[8][8]; /* [rank][file] */
    arb_color turn;
    int castling_file[2][2]; /* [colour][wing]: of the rook with the right, or NO_FILE */
    int double_step_file;    /* of a pawn that has just advanced two squares, or NO_FILE */
    uint32_t halfmove_clock, fullmove_number;
    bool chess960;
} Board;

enum { NO_FILE = -1 };

static inline bool on_board(Place place) {
    return place.file >= 0 && place.file < 8 && place.rank >= 0 && place.rank < 8;
}

static inline Place place_of(arb_square square) {
    return (Place){arb_file_of(square), arb_rank_of(square)};
}

static inline arb_square square_of(Place place) {
    return arb_square_at(place.file, place.rank);
}

static inline arb_piece piece_at(const Board *board, Place place) {
    return board->pieces[place.rank][place.file];
}

static inline void put(Board *board, Place place, arb_piece piece) {
    board->pieces[place.rank][place.file] = piece;
}

static inline int forward(arb_color color) {
    return color == ARB_WHITE ? 1 : -1;
}

/* The nth rank as `color` sees it: 1 is its own back rank. */
static inline int nth_rank(arb_color color, int nth) {
    return color == ARB_WHITE ? nth - 1 : 8 - nth;
}

/* 3.8.2, II.3.3: castling ends on the c- and d-files, or on the g- and f-files. */
static inline Place castled_king(Place king, Place rook) {
    return (Place){rook.file < king.file ? 2 : 6, king.rank};
}

static inline Place castled_rook(Place king, Place rook) {
    return (Place){rook.file < king.file ? 3 : 5, king.rank};
}

bool arb_mailbox_in_check(const Board *board, arb_color color);
void arb_mailbox_legal_moves(const Board *board, arb_move_list *list);
Board arb_mailbox_after(const Board *board, arb_move move);

#endif
