/* What a search may be held to: mates by exhaustion, and the draws that a move brings about. */
#ifndef HARNESS_REFEREE_TRUTH_H
#define HARNESS_REFEREE_TRUTH_H

#include "harness/rules/laws.h"

#include <arbiter/game.h>

typedef enum { PROVED_FALSE, PROVED_TRUE, UNPROVED } Proof;

/* Whether the side to move mates within `moves` or, if that is negative, is mated within as many.
 * Draw rules are left aside, so PROVED_FALSE holds under them too. */
Proof prove_mate(const arb_state *state, long long moves);

bool is_checkmate(const arb_state *state);

/* ARB_NO_MOVE if there is none. */
arb_move find_mate_in_one(const arb_state *state);

typedef struct {
    const char *name; /* for ids: "fifty-moves" */
    const char *words;
    Law law;
    bool is_claimed; /* the game goes on unless a player claims it */
} Draw;

/* The draw that stands or may be claimed at the end of the game; NULL if there is none. */
const Draw *draw_at(const arb_game *game);

/* The same after a legal move, which is taken back. */
const Draw *draw_after(arb_game *game, arb_move move);

/* In pawns, for the side to move. */
int material_lead(const arb_position *position);

#endif
