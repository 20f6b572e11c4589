#include "engine/core/fail.h"
#include "engine/core/names.h"

#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <string.h>

static const char promotion_letters[] = "\0pnbrq";

/* Where the king lands, for a castling move. */
static arb_square landing_square(arb_move move) {
    const arb_square from = arb_move_from(move);
    return arb_square_at(arb_move_to(move) > from ? 6 : 2, arb_rank_of(from));
}

char *arb_uci_write(arb_move move, bool king_takes_rook, char text[ARB_UCI_SIZE]) {
    const bool two_squares = arb_kind_of(move) == ARB_CASTLING && !king_takes_rook;
    const arb_square to = two_squares ? landing_square(move) : arb_move_to(move);
    text[0] = file_letter(arb_move_from(move));
    text[1] = rank_digit(arb_move_from(move));
    text[2] = file_letter(to);
    text[3] = rank_digit(to);
    text[4] = promotion_letters[arb_promotion_of(move)];
    text[5] = '\0';
    return text;
}

static bool is_square(const char *text) {
    return text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8';
}

bool arb_uci_read(const arb_state *state, const char *text, arb_move *move, arb_error *error) {
    if (!is_square(text) || !is_square(text + 2) ||
        (text[4] && (text[5] || !strchr("nbrqNBRQ", text[4]))))
        return ARB_FAIL(error, ARB_ERROR_SYNTAX, "'%.40s' is not a move like e2e4 or e7e8q", text);
    const arb_square from = arb_square_at(text[0] - 'a', text[1] - '1');
    const arb_square to = arb_square_at(text[2] - 'a', text[3] - '1');
    const int letter = text[4] ? text[4] | 0x20 : '\0';
    arb_position position;
    arb_store(state, &position);
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        *move = legal.moves[i];
        if (arb_move_from(*move) != from || promotion_letters[arb_promotion_of(*move)] != letter)
            continue;
        if (arb_move_to(*move) == to || (arb_kind_of(*move) == ARB_CASTLING && !position.chess960 &&
                                         landing_square(*move) == to))
            return true;
    }
    char fen[ARB_FEN_SIZE];
    return ARB_FAIL(error, ARB_ERROR_ILLEGAL_MOVE, "'%s' is an illegal move in %s", text,
                    arb_fen_write(&position, fen));
}
