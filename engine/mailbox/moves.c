/* Article 3: the moves of the pieces. */
#include "engine/mailbox/board.h"

typedef struct {
    int files, ranks;
} Step;

static const Step straight[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
static const Step diagonal[4] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static const Step leaps[8] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                              {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

static Place step_from(Place place, Step step) {
    return (Place){place.file + step.files, place.rank + step.ranks};
}

static bool holds(const Board *board, Place place, arb_color color, arb_piece_type type) {
    return on_board(place) && piece_at(board, place) == arb_piece_of(color, type);
}

static bool is_empty(const Board *board, Place place) {
    return on_board(place) && piece_at(board, place) == ARB_NO_PIECE;
}

static bool holds_opponent(const Board *board, Place place) {
    return on_board(place) && piece_at(board, place) != ARB_NO_PIECE &&
           arb_color_of(piece_at(board, place)) != board->turn;
}

/* 3.5: the first square along a line that is occupied, or off the board. */
static Place end_of_line(const Board *board, Place from, Step step) {
    Place place = step_from(from, step);
    while (is_empty(board, place))
        place = step_from(place, step);
    return place;
}

static bool attacked_along(const Board *board, Place place, Step step, arb_color by,
                           arb_piece_type slider) {
    const Place end = end_of_line(board, place, step);
    return holds(board, end, by, slider) || holds(board, end, by, ARB_QUEEN) ||
           holds(board, step_from(place, step), by, ARB_KING);
}

/* 3.1.2, 3.1.3: a piece attacks a square even if it could not legally move there. */
static bool is_attacked(const Board *board, Place place, arb_color by) {
    for (int i = 0; i < 4; i++)
        if (attacked_along(board, place, straight[i], by, ARB_ROOK) ||
            attacked_along(board, place, diagonal[i], by, ARB_BISHOP))
            return true;
    for (int i = 0; i < 8; i++)
        if (holds(board, step_from(place, leaps[i]), by, ARB_KNIGHT))
            return true;
    return holds(board, step_from(place, (Step){-1, -forward(by)}), by, ARB_PAWN) ||
           holds(board, step_from(place, (Step){1, -forward(by)}), by, ARB_PAWN);
}

static Place find_king(const Board *board, arb_color color) {
    arb_square square = 0;
    while (piece_at(board, place_of(square)) != arb_piece_of(color, ARB_KING))
        square++;
    return place_of(square);
}

/* 3.9.1 */
bool arb_mailbox_in_check(const Board *board, arb_color color) {
    return is_attacked(board, find_king(board, color), arb_opponent(color));
}

/* 3.9.2: no move may put or leave the mover's king in check. */
static void try_move(const Board *board, Place from, Place to, arb_move_kind kind,
                     arb_move_list *list) {
    const arb_move move = arb_move_of(square_of(from), square_of(to), kind);
    const Board after = arb_mailbox_after(board, move);
    if (!arb_mailbox_in_check(&after, board->turn))
        list->moves[list->count++] = move;
}

/* 3.1: to an empty square, or capturing an opponent's piece. */
static void step_moves(const Board *board, Place from, const Step *steps, int step_count,
                       arb_move_list *list) {
    for (int i = 0; i < step_count; i++) {
        const Place to = step_from(from, steps[i]);
        if (is_empty(board, to) || holds_opponent(board, to))
            try_move(board, from, to, ARB_NORMAL, list);
    }
}

/* 3.2 to 3.5: along a line, over no piece. */
static void slide_moves(const Board *board, Place from, const Step steps[4], arb_move_list *list) {
    for (int i = 0; i < 4; i++) {
        Place to = step_from(from, steps[i]);
        for (; is_empty(board, to); to = step_from(to, steps[i]))
            try_move(board, from, to, ARB_NORMAL, list);
        if (holds_opponent(board, to))
            try_move(board, from, to, ARB_NORMAL, list);
    }
}

/* 3.7.3.3: on the last rank a pawn must become one of four pieces, whatever is on the board. */
static void try_pawn_move(const Board *board, Place from, Place to, arb_move_list *list) {
    if (to.rank != nth_rank(board->turn, 8)) {
        try_move(board, from, to, ARB_NORMAL, list);
        return;
    }
    try_move(board, from, to, ARB_PROMOTE_QUEEN, list);
    try_move(board, from, to, ARB_PROMOTE_ROOK, list);
    try_move(board, from, to, ARB_PROMOTE_BISHOP, list);
    try_move(board, from, to, ARB_PROMOTE_KNIGHT, list);
}

static void pawn_moves(const Board *board, Place from, arb_move_list *list) {
    const Step ahead = {0, forward(board->turn)};
    const Place one = step_from(from, ahead);
    const Place two = step_from(one, ahead);
    /* 3.7.1, 3.7.2: one square forward or, on its first move, two, if they are empty. */
    if (is_empty(board, one)) {
        try_pawn_move(board, from, one, list);
        if (from.rank == nth_rank(board->turn, 2) && is_empty(board, two))
            try_move(board, from, two, ARB_NORMAL, list);
    }
    for (int side = -1; side <= 1; side += 2) {
        const Place to = step_from(one, (Step){side, 0});
        /* 3.7.3: a capture, diagonally in front. */
        if (holds_opponent(board, to))
            try_pawn_move(board, from, to, list);
        /* 3.7.3.1: a pawn that has just advanced two squares, as if it had moved only one. */
        if (on_board(to) && to.file == board->double_step_file &&
            from.rank == nth_rank(board->turn, 5))
            try_move(board, from, to, ARB_EN_PASSANT, list);
    }
}

static int towards(int from, int to) {
    return to > from ? 1 : -1;
}

/* 3.8.2.2, II.3: up to where a piece lands, nothing but the castling king and rook. */
static bool path_is_clear(const Board *board, Place from, Place to, Place partner) {
    for (Place place = from; place.file != to.file;) {
        place.file += towards(place.file, to.file);
        if (place.file != partner.file && !is_empty(board, place))
            return false;
    }
    return true;
}

/* 3.8.2.2: not out of or through check. Castling into it fails like any other move. */
static bool king_path_is_safe(const Board *board, Place from, Place to) {
    if (arb_mailbox_in_check(board, board->turn))
        return false;
    for (Place place = from; place.file != to.file; place.file += towards(place.file, to.file))
        if (is_attacked(board, place, arb_opponent(board->turn)))
            return false;
    return true;
}

/* 3.8.2 */
static void castling_move(const Board *board, Place king, arb_wing wing, arb_move_list *list) {
    const Place rook = {board->castling_file[board->turn][wing], king.rank};
    if (rook.file != NO_FILE && path_is_clear(board, king, castled_king(king, rook), rook) &&
        path_is_clear(board, rook, castled_rook(king, rook), king) &&
        king_path_is_safe(board, king, castled_king(king, rook)))
        try_move(board, king, rook, ARB_CASTLING, list);
}

static void piece_moves(const Board *board, Place from, arb_move_list *list) {
    const arb_color us = board->turn;
    if (holds(board, from, us, ARB_PAWN))
        pawn_moves(board, from, list);
    if (holds(board, from, us, ARB_KNIGHT)) /* 3.6 */
        step_moves(board, from, leaps, 8, list);
    if (holds(board, from, us, ARB_BISHOP) || holds(board, from, us, ARB_QUEEN)) /* 3.2, 3.4 */
        slide_moves(board, from, diagonal, list);
    if (holds(board, from, us, ARB_ROOK) || holds(board, from, us, ARB_QUEEN)) /* 3.3, 3.4 */
        slide_moves(board, from, straight, list);
    if (holds(board, from, us, ARB_KING)) { /* 3.8 */
        step_moves(board, from, straight, 4, list);
        step_moves(board, from, diagonal, 4, list);
        castling_move(board, from, ARB_QUEENSIDE, list);
        castling_move(board, from, ARB_KINGSIDE, list);
    }
}

void arb_mailbox_legal_moves(const Board *board, arb_move_list *list) {
    list->count = 0;
    for (int rank = 0; rank < 8; rank++)
        for (int file = 0; file < 8; file++)
            piece_moves(board, (Place){file, rank}, list);
}
