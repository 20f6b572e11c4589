/* A case: a valid start position and the legal moves played from it. It owns its moves. */
#ifndef HARNESS_RULES_CASE_H
#define HARNESS_RULES_CASE_H

#include "harness/support/text.h"

#include <arbiter/fen.h>
#include <arbiter/state.h>

/* {0} is ready for case_reset, case_copy and case_free. */
typedef struct {
    arb_position start;
    arb_move *moves;
    size_t length;
    size_t capacity;
} Case;

void case_reset(Case *test_case, const arb_position *start);
void case_push(Case *test_case, arb_move move);
void case_copy(Case *copy, const Case *test_case);
void case_free(Case *test_case);

/* The state after the first `plies` moves. */
void case_state_at(const Case *test_case, size_t plies, const arb_backend *backend,
                   arb_state *state);
arb_position case_position_at(const Case *test_case, size_t plies);
arb_position case_end(const Case *test_case);

/* Makes its last position the start, with no moves. */
void case_collapse(Case *test_case);

/* Plays the moves from another start. False if that is invalid, or makes one of them illegal. */
bool case_replay(const Case *test_case, const arb_position *start, arb_state *state);

/* The same play with the colours swapped and the board turned over. */
void case_swap_colors(Case *test_case);

/* Whether it starts from the standard start position, counters included. */
bool case_is_from_start(const Case *test_case);

/* The start with its en passant square as it stands, and Chess960 rights as file letters. */
char *case_fen(const Case *test_case, char text[ARB_FEN_SIZE]);

/* The moves in UCI notation, with spaces between them. */
void case_add_moves(const Case *test_case, Text *text);

#endif
