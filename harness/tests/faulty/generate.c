/* The moves of the pieces other than pawns, and the limits of the lists. */
#include "moves.h"

static Squares reach_of(const Board *board, int kind, int from) {
    switch (kind) {
    case KNIGHT:
        return knight_jumps[from];
    case BISHOP:
        return bishop_reach(from, occupied(board));
    case ROOK:
        return rook_reach(from, occupied(board));
    case QUEEN:
        return bishop_reach(from, occupied(board)) | rook_reach(from, occupied(board));
    default:
        return king_steps[from];
    }
}

static int piece_list_size(int kind) {
    if (ON(piece_list_holds_two_knights) && kind == KNIGHT)
        return 2;
    if (ON(piece_list_holds_eight) && kind != KING)
        return 8;
    return 64;
}

static void add_piece_moves(const Board *board, int kind, Squares own, MoveList *list) {
    Squares movers = pieces(board, board->side, kind);
    for (int room = piece_list_size(kind); movers && room; room--) {
        const int from = take_first(&movers);
        Squares targets = reach_of(board, kind, from) & ~own;
        if (ON(black_queen_cannot_capture_north_west) && kind == QUEEN && board->side == BLACK)
            targets &= ~(rays[NORTH_WEST][from] & occupied(board));
        while (targets)
            add_move(list, move_of(from, take_first(&targets), EMPTY, PLAIN));
    }
}

void generate_moves(const Board *board, MoveList *list) {
    const Squares own = army(board, board->side);
    list->count = 0;
    add_pawn_moves(board, list);
    for (int kind = KNIGHT; kind <= KING; kind++)
        add_piece_moves(board, kind, own, list);
    add_castling(board, list);
    if (ON(move_list_holds_128) && list->count > 128)
        list->count = 128;
    if (ON(move_list_holds_200) && list->count > 200)
        list->count = 200;
}
