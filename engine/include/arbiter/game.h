/* A game of any length, on either backend, and the Laws that end it or let a player claim a draw.
 * Moves may be played past any draw: each answer is about the position as it stands. */
#ifndef ARBITER_GAME_H
#define ARBITER_GAME_H

#include "state.h"

ARB_BEGIN_API

/* Where several hold, the status is the first after ARB_ONGOING. */
typedef enum {
    ARB_ONGOING,
    ARB_CHECKMATE,             /* 5.1.1 */
    ARB_STALEMATE,             /* 5.2.1 */
    ARB_INSUFFICIENT_MATERIAL, /* 5.2.2, from the pieces alone */
    ARB_DEAD_POSITION,         /* 5.2.2, as far as a quick proof goes */
    ARB_FIVEFOLD_REPETITION,   /* 9.6.1 */
    ARB_SEVENTY_FIVE_MOVES     /* 9.6.2 */
} arb_status;

typedef enum {
    ARB_CLAIM_THREEFOLD = 1,  /* 9.2 */
    ARB_CLAIM_FIFTY_MOVES = 2 /* 9.3 */
} arb_claim;

/* The halfmove clock at 9.3 and at 9.6.2. */
enum { ARB_FIFTY_MOVE_PLIES = 100, ARB_SEVENTY_FIVE_MOVE_PLIES = 150 };

/* Such as "fivefold_repetition" and "fifty_moves". */
const char *arb_status_name(arb_status status);
const char *arb_claim_name(arb_claim claim);

/* The article of the Laws; NULL for ARB_ONGOING. */
const char *arb_status_article(arb_status status);
const char *arb_claim_article(arb_claim claim);

/* Whether the pieces alone rule out every mate: the kings with one knight, or with any number of
 * bishops that all stand on one colour. */
bool arb_insufficient_material(const arb_position *position);

typedef struct arb_game arb_game;

/* NULL for an invalid position, or without memory. The caller frees it with arb_game_free. */
arb_game *arb_game_new(const arb_backend *backend, const arb_position *start, arb_error *error);
void arb_game_free(arb_game *game);

/* Starts again from a valid position, keeping the memory. */
void arb_game_restart(arb_game *game, const arb_position *start);

/* Fails, changing nothing, on an illegal move or without memory. */
bool arb_game_play(arb_game *game, arb_move move, arb_error *error);

/* For a move already known to be legal. */
bool arb_game_play_legal(arb_game *game, arb_move move, arb_error *error);

/* Takes back the last move; false at the start. */
bool arb_game_undo(arb_game *game);

/* Both are valid until the game changes. */
const arb_state *arb_game_state(const arb_game *game);
const arb_position *arb_game_position(const arb_game *game);

/* In plies. */
size_t arb_game_length(const arb_game *game);

/* `ply` counts from 0 and must be below the length. */
arb_move arb_game_move(const arb_game *game, size_t ply);

/* How often the position has stood, this time included. By 9.2.3, castling rights count, and an en
 * passant square only if the capture is legal. */
size_t arb_game_occurrences(const arb_game *game);

/* The arb_claim bits open to the player to move; none after mate or stalemate. For a claim with an
 * intended move (9.2.1.1, 9.3.1), play it and ask. */
unsigned arb_game_claims(const arb_game *game);

arb_status arb_game_status(const arb_game *game);

ARB_END_API

#endif
