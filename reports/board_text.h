/* A position as lines of text, with White at the bottom. The position need not be valid. */
#ifndef REPORTS_BOARD_TEXT_H
#define REPORTS_BOARD_TEXT_H

#include "harness/support/text.h"

#include <arbiter/types.h>

enum { BOARD_TEXT_LINES = 9, BOARD_TEXT_WIDTH = 18 };

/* Lines 0 to 7 are ranks 8 to 1, such as "8  . . . . k r . ."; line 8 names the files. Each is
 * BOARD_TEXT_WIDTH characters long. Returns `text`. */
char *board_text_line(const arb_position *position, unsigned line, char text[BOARD_TEXT_WIDTH + 1]);

/* Adds every line, each after `indent` and before a newline. */
void board_text_add(const arb_position *position, const char *indent, Text *out);

#endif
