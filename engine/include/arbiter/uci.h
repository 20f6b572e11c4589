/* Moves in UCI's coordinate notation. */
#ifndef ARBITER_UCI_H
#define ARBITER_UCI_H

#include "state.h"

ARB_BEGIN_API

enum { ARB_UCI_SIZE = 6 };

/* Castling is e1h1 with `king_takes_rook`, as Chess960 needs, else e1g1. Returns `text`. */
char *arb_uci_write(arb_move move, bool king_takes_rook, char text[ARB_UCI_SIZE]);

/* Reads a legal move. Castling may be e1h1 or, in standard chess, e1g1. */
bool arb_uci_read(const arb_state *state, const char *text, arb_move *move, arb_error *error);

ARB_END_API

#endif
