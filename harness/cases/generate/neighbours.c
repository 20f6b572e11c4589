#include "harness/cases/generate/neighbours.h"

#include "harness/cases/edits.h"
#include "harness/rules/board.h"

#include <string.h>

static void change_rights(arb_position *position, unsigned rights) {
    for (int right = 0; right < 4; right++) {
        arb_square *rook = &position->castling[right / 2][right % 2];
        if (!(rights >> right & 1))
            *rook = ARB_NO_SQUARE;
        else if (*rook == ARB_NO_SQUARE)
            *rook = home_square((arb_color)(right / 2), right % 2 == ARB_KINGSIDE ? 7 : 0);
    }
}

static arb_piece piece_at(unsigned kind) {
    return piece_lettered(".PNBRQKpnbrqk"[kind]);
}

static void change_board(arb_position *position, arb_square square, unsigned kind) {
    const arb_piece piece = piece_at(kind);
    const arb_square king = arb_king_square(position, arb_color_of(piece));
    if (arb_type_of(piece) == ARB_KING && king != ARB_NO_SQUARE && king != square)
        edit_board(position, king, ARB_NO_PIECE);
    edit_board(position, square, piece);
}

void apply_change(arb_position *position, Change change) {
    if (change >= FIRST_BOARD_CHANGE) {
        const unsigned index = change - FIRST_BOARD_CHANGE;
        change_board(position, index % 64, index / 64);
    } else if (change >= FIRST_EN_PASSANT_CHANGE) {
        const int file = change - FIRST_EN_PASSANT_CHANGE;
        position->en_passant = square_offset(arb_square_at(0, position->turn ? 2 : 5), file, 0);
    } else if (change >= FIRST_RIGHTS_CHANGE) {
        change_rights(position, change - FIRST_RIGHTS_CHANGE);
    } else {
        position->turn = (uint8_t)arb_opponent(arb_turn(position));
        position->en_passant = ARB_NO_SQUARE;
    }
}

bool changes_are_independent(Change one, Change other) {
    if (one < FIRST_BOARD_CHANGE || other < FIRST_BOARD_CHANGE)
        return one >= FIRST_BOARD_CHANGE || other >= FIRST_BOARD_CHANGE;
    const unsigned first = one - FIRST_BOARD_CHANGE, second = other - FIRST_BOARD_CHANGE;
    const bool moves_one_king =
        first / 64 == second / 64 && arb_type_of(piece_at(first / 64)) == ARB_KING;
    return first % 64 != second % 64 && !moves_one_king;
}

arb_position survey_base(unsigned index) {
    static const char *const fens[SURVEY_BASES] = {
        "k7/8/8/8/8/8/8/7K w - - 0 40", "r3k2r/8/8/pPppPppP/8/8/8/R3K2R w - - 0 40",
        "8/7k/8/8/8/8/K7/8 b - - 0 40", "r3k2r/8/8/8/pPPpPPpP/8/8/R3K2R b - - 0 40"};
    arb_position position = arb_empty_position();
    arb_fen_read(fens[index], ARB_STANDARD, &position, NULL, NULL);
    return position;
}

bool positions_differ(const arb_position *one, const arb_position *other) {
    return memcmp(one->board, other->board, sizeof one->board) != 0 || one->turn != other->turn ||
           memcmp(one->castling, other->castling, sizeof one->castling) != 0 ||
           arb_en_passant_shown(one, ARB_EP_LEGAL) != arb_en_passant_shown(other, ARB_EP_LEGAL);
}

static bool ends_in(const Case *test_case, size_t legal_plies, const arb_position *end) {
    arb_state state;
    arb_position position;
    case_state_at(test_case, legal_plies, arb_bitboard(), &state);
    for (size_t ply = legal_plies; ply < test_case->length; ply++) {
        if (!arb_is_legal(&state, test_case->moves[ply]))
            return false;
        arb_play(&state, test_case->moves[ply], &state);
    }
    arb_store(&state, &position);
    return memcmp(&position, end, sizeof position) == 0;
}

bool transpose(const Case *test_case, Case *transposed) {
    const arb_position end = case_end(test_case);
    for (size_t back = 3; back <= 6 && back <= test_case->length; back++) {
        const size_t ply = test_case->length - back;
        case_copy(transposed, test_case);
        transposed->moves[ply] = test_case->moves[ply + 2];
        transposed->moves[ply + 2] = test_case->moves[ply];
        if (ends_in(transposed, ply, &end))
            return true;
    }
    return false;
}
