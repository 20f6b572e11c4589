/* The mailbox behind the backend interface. */
#include "engine/core/backend.h"

#include "engine/mailbox/board.h"

#include <string.h>

_Static_assert(sizeof(Board) <= sizeof((arb_state){0}.encoding), "a Board must fit in a state");

static Board board_in(const arb_state *state) {
    Board board;
    memcpy(&board, state->encoding, sizeof board);
    return board;
}

static int file_or_none(arb_square square) {
    return square == ARB_NO_SQUARE ? NO_FILE : arb_file_of(square);
}

static arb_square square_or_none(int file, int rank) {
    return file == NO_FILE ? ARB_NO_SQUARE : arb_square_at(file, rank);
}

static void load(arb_state *state, const arb_position *position) {
    Board board = {.turn = arb_turn(position),
                   .double_step_file = file_or_none(position->en_passant),
                   .halfmove_clock = position->halfmove_clock,
                   .fullmove_number = position->fullmove_number,
                   .chess960 = position->chess960};
    memcpy(board.pieces, position->board, sizeof board.pieces);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
            board.castling_file[color][wing] = file_or_none(position->castling[color][wing]);
    memcpy(state->encoding, &board, sizeof board);
}

static void store(const arb_state *state, arb_position *position) {
    const Board board = board_in(state);
    *position = (arb_position){.turn = (uint8_t)board.turn,
                               .en_passant =
                                   square_or_none(board.double_step_file, nth_rank(board.turn, 6)),
                               .halfmove_clock = board.halfmove_clock,
                               .fullmove_number = board.fullmove_number,
                               .chess960 = board.chess960};
    memcpy(position->board, board.pieces, sizeof board.pieces);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
            position->castling[color][wing] =
                square_or_none(board.castling_file[color][wing], nth_rank(color, 1));
}

static arb_piece piece_on(const arb_state *state, arb_square square) {
    const Board board = board_in(state);
    return piece_at(&board, place_of(square));
}

static void legal_moves(const arb_state *state, arb_move_list *list) {
    const Board board = board_in(state);
    arb_mailbox_legal_moves(&board, list);
}

static void play(const arb_state *state, arb_move move, arb_state *next) {
    const Board board = board_in(state);
    const Board after = arb_mailbox_after(&board, move);
    memcpy(next->encoding, &after, sizeof after);
}

static bool in_check(const arb_state *state) {
    const Board board = board_in(state);
    return arb_mailbox_in_check(&board, board.turn);
}

static uint64_t count_from(const Board *board, unsigned depth) {
    if (depth == 0)
        return 1;
    arb_move_list list;
    arb_mailbox_legal_moves(board, &list);
    uint64_t nodes = 0;
    for (size_t i = 0; i < list.count; i++) {
        const Board after = arb_mailbox_after(board, list.moves[i]);
        nodes += count_from(&after, depth - 1);
    }
    return nodes;
}

static uint64_t count(const arb_state *state, unsigned depth) {
    const Board board = board_in(state);
    return count_from(&board, depth);
}

const arb_backend *arb_mailbox(void) {
    static const arb_backend mailbox = {.name = "mailbox",
                                        .load = load,
                                        .store = store,
                                        .piece_on = piece_on,
                                        .legal_moves = legal_moves,
                                        .play = play,
                                        .in_check = in_check,
                                        .count = count};
    return &mailbox;
}
