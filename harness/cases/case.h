/* A case: a valid start position and the legal moves played from it. It owns its moves. */
#ifndef HARNESS_CASES_CASE_H
#define HARNESS_CASES_CASE_H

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

void case_reset(Case *line, const arb_position *start);
void case_push(Case *line, arb_move move);
void case_copy(Case *copy, const Case *line);
void case_free(Case *line);

/* The state after the first `plies` moves. */
void case_state_at(const Case *line, size_t plies, const arb_backend *backend, arb_state *state);
arb_position case_position_at(const Case *line, size_t plies);
arb_position case_end(const Case *line);

/* The same play with the colours swapped and the board turned over. */
void case_swap_colors(Case *line);

/* Whether it starts from the standard start position, counters included. */
bool case_is_from_start(const Case *line);

/* The start with its en passant square as it stands, and Chess960 rights as file letters. */
char *case_fen(const Case *line, char text[ARB_FEN_SIZE]);

/* The moves in UCI notation, with spaces between them. */
void case_add_moves(const Case *line, Text *text);

#endif
