/* A position as SVG, with White at the bottom. It uses the shapes of assets/pieces.svg. */
#ifndef REPORTS_BOARD_SVG_H
#define REPORTS_BOARD_SVG_H

#include "harness/support/text.h"

#include <arbiter/types.h>

typedef enum { ARROW_MISSING, ARROW_EXTRA, ARROW_PLAYED } ArrowKind;

/* Draws the squares and pieces, and marks the squares of `last`, which may be ARB_NO_MOVE.
 * Draws `arrows`, which come from board_svg_arrow, on top, and frees them. */
void board_svg(Text *out, const arb_position *position, arb_move last, Text *arrows);

/* Adds nothing for ARB_NO_MOVE. */
void board_svg_arrow(Text *out, arb_move move, ArrowKind kind);

#endif
