/* All of libarbiter. plugin.h is left out: it is for code that Arbiter loads, not for code that
 * links it. */
#ifndef ARBITER_ARBITER_H
#define ARBITER_ARBITER_H

#include "error.h"
#include "fen.h"
#include "game.h"
#include "perft.h"
#include "position.h"
#include "san.h"
#include "state.h"
#include "types.h"
#include "uci.h"
#include "winnable.h"

#endif
