/* The game behind `serve adapter`, which can also be edited, cloned, and read or written as PGN. */
#ifndef HARNESS_SERVE_SERVED_GAME_H
#define HARNESS_SERVE_SERVED_GAME_H

#include <arbiter/game.h>

typedef struct {
    arb_game *game;
    arb_position start;
    bool is_valid; /* if not, `start` is all there is */
} ServedGame;

ServedGame *served_game_new(const arb_backend *backend);
void served_game_free(ServedGame *served);

/* `start` may be invalid. */
void served_game_restart(ServedGame *served, const arb_position *start);
const arb_position *served_game_position(const ServedGame *served);

/* Starts a new game from the edited board. */
void served_game_edit(ServedGame *served, arb_square square, arb_piece piece);
void served_game_clone(ServedGame *served);

/* False, with the game as it was, unless `pgn` has a game without problems. */
bool served_game_read_pgn(ServedGame *served, const char *pgn);

/* The caller frees it. */
char *served_game_write_pgn(const ServedGame *served);

#endif
