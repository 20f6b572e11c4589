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

enum { PLIES_A_MARK = 16, MOST_MARKS = 512, LONG_CASE = 2 * PLIES_A_MARK };

/* A game is asked about at one ply after another. So that it is not played from its start each
 * time, a thread keeps states along the last long case. They serve only a case with the very same
 * moves. */
static _Thread_local struct {
    arb_position start;
    size_t count;
    arb_move moves[MOST_MARKS][PLIES_A_MARK];
    arb_state after[MOST_MARKS];
} marks;

/* Gives the bitboard's state at the last mark within `plies`, and returns its ply. */
static size_t state_at_mark(const Case *test_case, size_t plies, arb_state *state) {
    const size_t wanted = plies / PLIES_A_MARK < MOST_MARKS ? plies / PLIES_A_MARK : MOST_MARKS;
    const size_t known = marks.count < wanted ? marks.count : wanted;
    if (memcmp(&marks.start, &test_case->start, sizeof marks.start) != 0 ||
        memcmp(marks.moves, test_case->moves, known * sizeof *marks.moves) != 0) {
        marks.start = test_case->start;
        marks.count = 0;
    }
    for (; marks.count < wanted; marks.count++) {
        arb_state *mark = &marks.after[marks.count];
        if (marks.count == 0)
            arb_load_valid(mark, arb_bitboard(), &marks.start);
        else
            *mark = mark[-1];
        for (size_t i = 0; i < PLIES_A_MARK; i++) {
            marks.moves[marks.count][i] = test_case->moves[marks.count * PLIES_A_MARK + i];
            arb_play(mark, marks.moves[marks.count][i], mark);
        }
    }
    *state = marks.after[wanted - 1];
    return wanted * PLIES_A_MARK;
}

void case_state_at(const Case *test_case, size_t plies, const arb_backend *backend,
                   arb_state *state) {
    size_t ply = 0;
    if (plies >= LONG_CASE && backend == arb_bitboard())
        ply = state_at_mark(test_case, plies, state);
    else
        arb_load_valid(state, backend, &test_case->start);
    for (; ply < plies; ply++)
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

void case_collapse(Case *test_case) {
    const arb_position end = case_end(test_case);
    case_reset(test_case, &end);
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
