/* All of libarbiter. plugin.h is left out: it is for code that Arbiter loads, not for code that
 * links it. */
#ifndef ARBITER_ARBITER_H
#define ARBITER_ARBITER_H

#include "epd.h"
#include "error.h"
#include "fen.h"
#include "game.h"
#include "input.h"
#include "perft.h"
#include "pgn.h"
#include "position.h"
#include "san.h"
#include "state.h"
#include "types.h"
#include "uci.h"
#include "winnable.h"

#endif
