/* The rules: a state, its legal moves, and the state after a move, on a backend of your choice.
 * States are plain values that own nothing. Draw rules never remove a legal move. */
#ifndef ARBITER_STATE_H
#define ARBITER_STATE_H

#include "error.h"

ARB_BEGIN_API

typedef struct arb_backend arb_backend;

/* Naive, and written to be read beside the Laws. */
const arb_backend *arb_mailbox(void);

/* The fastest bitboard path that this processor runs. */
const arb_backend *arb_bitboard(void);

/* Every bitboard path that this processor runs, one an index; NULL after the last. */
const arb_backend *arb_bitboard_path(size_t index);

/* "mailbox", "bitboard" or the name of a path; NULL for any other. */
const arb_backend *arb_backend_named(const char *name);

const char *arb_backend_name(const arb_backend *backend);

typedef struct {
    const arb_backend *backend;
    uint64_t encoding[15]; /* private to the backend */
} arb_state;

/* Fails on a position that arb_validate refuses. */
bool arb_load(arb_state *state, const arb_backend *backend, const arb_position *position,
              arb_error *error);

/* For a position already known to be valid. */
void arb_load_valid(arb_state *state, const arb_backend *backend, const arb_position *position);

void arb_store(const arb_state *state, arb_position *position);

arb_piece arb_piece_on(const arb_state *state, arb_square square);

/* In no particular order. */
void arb_legal_moves(const arb_state *state, arb_move_list *list);

bool arb_is_legal(const arb_state *state, arb_move move);

/* `move` must be legal. `next` may be `state`. */
void arb_play(const arb_state *state, arb_move move, arb_state *next);

bool arb_in_check(const arb_state *state);

/* Whether an en passant capture is among the legal moves. */
bool arb_can_capture_en_passant(const arb_state *state);

/* Move sequences of `depth` plies, on this thread and with no table; see also arb_perft. */
uint64_t arb_count(const arb_state *state, unsigned depth);

ARB_END_API

#endif
