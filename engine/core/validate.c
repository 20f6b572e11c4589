/* 3.10.3: the positions that no backend is given. */
#include "engine/core/fail.h"
#include "engine/core/names.h"

#include <arbiter/position.h>
#include <arbiter/state.h>

/* Without a branch, since generators validate millions of boards that are sound. */
static bool board_is_sound(const arb_position *position) {
    int white_kings = 0, black_kings = 0, strays = 0;
    for (int square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        white_kings += piece == arb_piece_of(ARB_WHITE, ARB_KING);
        black_kings += piece == arb_piece_of(ARB_BLACK, ARB_KING);
        strays += (piece > 14) | (piece == 7) | (piece == 8);
    }
    for (int file = 0; file < 8; file++)
        strays += ((position->board[file] & 7) == ARB_PAWN) |
                  ((position->board[56 + file] & 7) == ARB_PAWN);
    return white_kings == 1 && black_kings == 1 && strays == 0;
}

static bool refuse_board(const arb_position *position, arb_error *error) {
    int kings[2] = {0, 0};
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        if (piece == ARB_NO_PIECE)
            continue;
        const arb_piece_type type = arb_type_of(piece);
        if (piece > arb_piece_of(ARB_BLACK, ARB_KING) || type == ARB_NO_TYPE || type > ARB_KING)
            return ARB_FAIL(error, ARB_ERROR_SYNTAX, "%u on %c%c is no piece", piece,
                            SQUARE_CHARS(square));
        if (type == ARB_PAWN && (arb_rank_of(square) == 0 || arb_rank_of(square) == 7))
            return ARB_FAIL(error, ARB_ERROR_PAWN_RANK,
                            "a pawn stands on %c%c; no pawn can be on the first or last rank",
                            SQUARE_CHARS(square));
        kings[arb_color_of(piece)] += type == ARB_KING;
    }
    const arb_color color = kings[ARB_WHITE] != 1 ? ARB_WHITE : ARB_BLACK;
    if (kings[color] == 0)
        return ARB_FAIL(error, ARB_ERROR_KING_COUNT, "%s has no king", side_word(color));
    return ARB_FAIL(error, ARB_ERROR_KING_COUNT, "%s has %d kings; each side has one",
                    side_word(color), kings[color]);
}

static bool right_is_valid(const arb_position *position, arb_color color, arb_wing wing,
                           arb_error *error) {
    const arb_square rook = position->castling[color][wing];
    if (rook == ARB_NO_SQUARE)
        return true;
    const char right = (color == ARB_WHITE ? "QK" : "qk")[wing];
    const int rank = color == ARB_WHITE ? 0 : 7;
    const arb_square king = arb_king_square(position, color);
    const arb_square corner = arb_square_at(wing == ARB_KINGSIDE ? 7 : 0, rank);
    const arb_piece own_rook = arb_piece_of(color, ARB_ROOK);
    if (!position->chess960) {
        if (king != arb_square_at(4, rank))
            return ARB_FAIL(error, ARB_ERROR_CASTLING_RIGHT,
                            "castling right '%c' needs the %s king on e%d; drop the right, or "
                            "pass --chess960",
                            right, color_word(color), rank + 1);
        if (rook != corner || position->board[corner] != own_rook)
            return ARB_FAIL(error, ARB_ERROR_CASTLING_RIGHT,
                            "castling right '%c' needs a %s rook on %c%c; drop the right, or "
                            "pass --chess960",
                            right, color_word(color), SQUARE_CHARS(corner));
    }
    if (arb_rank_of(king) != rank)
        return ARB_FAIL(error, ARB_ERROR_CASTLING_RIGHT,
                        "castling right '%c' needs the %s king on rank %d; drop the right", right,
                        color_word(color), rank + 1);
    if (arb_rank_of(rook) != rank || position->board[rook] != own_rook ||
        (rook > king) != (wing == ARB_KINGSIDE))
        return ARB_FAIL(error, ARB_ERROR_CASTLING_RIGHT,
                        "castling right '%c' needs a %s rook on %c%c, on that side of its king; "
                        "drop the right",
                        right, color_word(color), file_letter(rook), '1' + rank);
    return true;
}

static bool en_passant_is_valid(const arb_position *position, arb_error *error) {
    const arb_square passed = position->en_passant;
    if (passed == ARB_NO_SQUARE)
        return true;
    const arb_color us = arb_turn(position);
    const int rank = us == ARB_WHITE ? 5 : 2;
    if (arb_rank_of(passed) != rank)
        return ARB_FAIL(error, ARB_ERROR_EN_PASSANT,
                        "with %s to move, the en passant square must be on rank %d", side_word(us),
                        rank + 1);
    const int ahead = us == ARB_WHITE ? 8 : -8;
    const arb_square pawn = (arb_square)(passed - ahead);
    const arb_square origin = (arb_square)(passed + ahead);
    if (position->board[pawn] != arb_piece_of(arb_opponent(us), ARB_PAWN))
        return ARB_FAIL(error, ARB_ERROR_EN_PASSANT,
                        "en passant square %c%c needs a %s pawn on %c%c; write '-' instead",
                        SQUARE_CHARS(passed), color_word(arb_opponent(us)), SQUARE_CHARS(pawn));
    if (position->board[passed] || position->board[origin])
        return ARB_FAIL(error, ARB_ERROR_EN_PASSANT,
                        "en passant square %c%c and %c%c must be empty after a double step",
                        SQUARE_CHARS(passed), SQUARE_CHARS(origin));
    return true;
}

static bool waiting_side_is_safe(const arb_position *position, arb_error *error) {
    arb_position passed = *position;
    passed.turn = (uint8_t)arb_opponent(arb_turn(position));
    passed.en_passant = ARB_NO_SQUARE;
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), &passed);
    if (arb_in_check(&state))
        return ARB_FAIL(error, ARB_ERROR_OPPONENT_IN_CHECK,
                        "the %s king is in check, but it is %s's move",
                        color_word(arb_turn(&passed)), side_word(arb_turn(position)));
    return true;
}

bool arb_validate(const arb_position *position, arb_error *error) {
    if (position->turn > ARB_BLACK)
        return ARB_FAIL(error, ARB_ERROR_SYNTAX, "the side to move is neither White nor Black");
    if (position->halfmove_clock > ARB_MAX_COUNTER || position->fullmove_number > ARB_MAX_COUNTER)
        return ARB_FAIL(error, ARB_ERROR_COUNTER, "a move counter is above %d", ARB_MAX_COUNTER);
    if (!board_is_sound(position))
        return refuse_board(position, error);
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        if (!right_is_valid(position, color, ARB_KINGSIDE, error) ||
            !right_is_valid(position, color, ARB_QUEENSIDE, error))
            return false;
    return en_passant_is_valid(position, error) && waiting_side_is_safe(position, error);
}
