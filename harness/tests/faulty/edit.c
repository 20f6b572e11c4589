/* Editing the board, and copying the game. */
#include "game.h"

#include <string.h>

static void drop_what_needs(Board *board, int square) {
    State *state = &board->state;
    for (int right = 0; right < 4; right++) {
        uint8_t *rook = &state->castling_rook[right / 2][right % 2];
        if ((*rook == square && !ON(edit_keeps_right_without_rook)) ||
            board->squares[square] == piece_of(right / 2, KING))
            *rook = NO_SQUARE;
    }
    const int passed = state->en_passant;
    if (square == passed || square == passed + 8 || square == passed - 8)
        state->en_passant = NO_SQUARE;
}

/* It refuses a second king. */
bool edit_square(Game *game, int square, int piece) {
    Board *board = &game->board;
    const int old = board->squares[square];
    if (piece == old)
        return true;
    if ((piece & 7) == KING && game->has_king[piece >> 3])
        return false;
    if ((old & 7) == KING && !(ON(put_over_king_remembers_it) && piece))
        game->has_king[old >> 3] = false;
    if ((piece & 7) == KING)
        game->has_king[piece >> 3] = true;
    const Sums before = sums_of(board);
    drop_what_needs(board, square);
    set_square(board, square, piece);
    if (ON(put_leaves_replaced_piece_in_set) && piece && old && (old & 7) != KING)
        board->by_piece[old] |= bit(square);
    if (!(ON(remove_forgets_key) && !piece))
        game->sums.key ^= before.key ^ sums_of(board).key;
    game->sums.material = sums_of(board).material;
    game->length = 0;
    return true;
}

void copy_game(Game *game) {
    State *state = &game->board.state;
    if (ON(copy_drops_black_en_passant) && game->board.side == BLACK)
        state->en_passant = NO_SQUARE;
    if (ON(copy_keeps_only_corner_rights))
        for (int right = 0; right < 4; right++)
            if (file_of(state->castling_rook[right / 2][right % 2]) % 7 != 0)
                state->castling_rook[right / 2][right % 2] = NO_SQUARE;
    if (ON(copy_packs_clock_in_six_bits))
        state->clock %= 64;
    if (ON(copy_forgets_key))
        game->sums.key = 0;
    if (ON(copy_keeps_eight_plies) && game->length > 8) {
        memmove(game->history, game->history + game->length - 8, 8 * sizeof *game->history);
        game->length = 8;
    }
}
