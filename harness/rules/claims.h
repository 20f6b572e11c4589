/* The draws that the player to move can claim, as the position stands or with an intended move. */
#ifndef HARNESS_RULES_CLAIMS_H
#define HARNESS_RULES_CLAIMS_H

#include <arbiter/game.h>

/* Both are arb_claim bits. */
typedef struct {
    unsigned open;
    unsigned moot; /* the intended move would mate or stalemate, so nobody needs the claim */
} Claims;

/* Tries each legal move on `game`, and leaves it as it was. */
Claims claims_with_a_move(arb_game *game);

#endif
