#include "engine/game/winnable/board.h"

#include <string.h>

/* Bit `plane` of eight squares, gathered into one byte. */
static Squares gather(uint64_t rank, int plane) {
    return (rank >> plane & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56;
}

static uint64_t read_rank(const arb_piece *squares) {
    uint64_t rank;
    memcpy(&rank, squares, sizeof rank);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    rank = __builtin_bswap64(rank);
#endif
    return rank;
}

static void pack(Board *board, const arb_state *state, const arb_position *position) {
    *board = (Board){.en_passant = ARB_NO_SQUARE, .turn = position->turn};
    for (int first = 0; first < 64; first += 8) {
        const uint64_t rank = read_rank(&position->board[first]);
        board->planes[0] |= gather(rank, 0) << first;
        board->planes[1] |= gather(rank, 1) << first;
        board->planes[2] |= gather(rank, 2) << first;
        board->planes[3] |= gather(rank, 3) << first;
    }
    for (int color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (int wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
            if (position->castling[color][wing] != ARB_NO_SQUARE)
                board->castling[color] |=
                    (uint8_t)(1 << arb_file_of(position->castling[color][wing]));
    if (position->en_passant != ARB_NO_SQUARE && arb_can_capture_en_passant(state))
        board->en_passant = position->en_passant;
}

void arb_board_from(Board *board, arb_state *state, const arb_position *position) {
    arb_load_valid(state, arb_bitboard(), position);
    pack(board, state, position);
}

void arb_board_load(const Board *board, arb_state *state) {
    /* Chess960's castling includes the standard one, and a move is encoded alike in both. */
    arb_position position = {.en_passant = board->en_passant,
                             .turn = board->turn,
                             .chess960 = true,
                             .fullmove_number = 1};
    for (Squares rest = board_occupied(board); rest; rest &= rest - 1)
        position.board[first_square(rest)] = board_piece_on(board, first_square(rest));
    memset(position.castling, ARB_NO_SQUARE, sizeof position.castling);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (Squares rest = board_castling_rooks(board, color); rest; rest &= rest - 1) {
            const bool kingside = lowest(rest) > board_pieces(board, color, ARB_KING);
            position.castling[color][kingside] = first_square(rest);
        }
    arb_load_valid(state, arb_bitboard(), &position);
}

/* Whether the move only takes a piece from one square to another, and changes no right. */
static bool is_plain(const Board *board, arb_move move) {
    const Squares from = only(arb_move_from(move));
    const Squares to = only(arb_move_to(move));
    const bool double_step =
        (from & board_type(board, ARB_PAWN)) && (to & (from << 16 | from >> 16));
    const bool may_end_right =
        (board->castling[0] | board->castling[1]) && ((from | to) & END_RANKS);
    return arb_kind_of(move) == ARB_NORMAL && !double_step && !may_end_right;
}

void arb_board_play(const Board *board, const arb_state *state, arb_move move, Board *next) {
    if (!is_plain(board, move)) {
        arb_state after;
        arb_position position;
        arb_play(state, move, &after);
        arb_store(&after, &position);
        pack(next, &after, &position);
        return;
    }
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    const Squares kept = ~(only(from) | only(to));
    for (int plane = 0; plane < 4; plane++)
        next->planes[plane] = (board->planes[plane] & kept) | (board->planes[plane] >> from & 1)
                                                                  << to;
    memcpy(next->castling, board->castling, sizeof next->castling);
    next->en_passant = ARB_NO_SQUARE;
    next->turn = !board->turn;
}
