#include "harness/rules/case.h"

#include "harness/support/memory.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

void case_reset(Case *test_case, const arb_position *start) {
    test_case->start = *start;
    test_case->length = 0;
}

void case_push(Case *test_case, arb_move move) {
    test_case->moves = grow(test_case->moves, &test_case->capacity, test_case->length + 1,
                            sizeof *test_case->moves);
    test_case->moves[test_case->length++] = move;
}

void case_copy(Case *copy, const Case *test_case) {
    if (copy == test_case)
        return;
    case_reset(copy, &test_case->start);
    if (test_case->length == 0)
        return;
    copy->moves = grow(copy->moves, &copy->capacity, test_case->length, sizeof *copy->moves);
    memcpy(copy->moves, test_case->moves, test_case->length * sizeof *test_case->moves);
    copy->length = test_case->length;
}

void case_free(Case *test_case) {
    free(test_case->moves);
    *test_case = (Case){0};
}

void case_state_at(const Case *test_case, size_t plies, const arb_backend *backend,
                   arb_state *state) {
    arb_load_valid(state, backend, &test_case->start);
    for (size_t ply = 0; ply < plies; ply++)
        arb_play(state, test_case->moves[ply], state);
}

arb_position case_position_at(const Case *test_case, size_t plies) {
    arb_position position = test_case->start;
    if (plies > 0) {
        arb_state state;
        case_state_at(test_case, plies, arb_bitboard(), &state);
        arb_store(&state, &position);
    }
    return position;
}

arb_position case_end(const Case *test_case) {
    return case_position_at(test_case, test_case->length);
}

bool case_replay(const Case *test_case, const arb_position *start, arb_state *state) {
    if (!arb_load(state, arb_bitboard(), start, NULL))
        return false;
    for (size_t ply = 0; ply < test_case->length; ply++) {
        if (!arb_is_legal(state, test_case->moves[ply]))
            return false;
        arb_play(state, test_case->moves[ply], state);
    }
    return true;
}

void case_swap_colors(Case *test_case) {
    test_case->start = arb_swap_colors(&test_case->start);
    for (size_t ply = 0; ply < test_case->length; ply++)
        test_case->moves[ply] ^= arb_move_of(56, 56, ARB_NORMAL);
}

bool case_is_from_start(const Case *test_case) {
    const arb_position start = arb_start_position();
    return memcmp(&test_case->start, &start, sizeof start) == 0;
}

char *case_fen(const Case *test_case, char text[ARB_FEN_SIZE]) {
    return arb_fen_write_as(&test_case->start, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, text);
}

void case_add_moves(const Case *test_case, Text *text) {
    for (size_t ply = 0; ply < test_case->length; ply++) {
        char move[ARB_UCI_SIZE];
        text_add(text, ply ? " " : "");
        text_add(text, arb_uci_write(test_case->moves[ply], test_case->start.chess960, move));
    }
}
