/* The main line of one game of PGN that is held in memory. */
#ifndef HARNESS_CASES_MAIN_LINE_H
#define HARNESS_CASES_MAIN_LINE_H

#include "harness/rules/case.h"
#include "harness/support/string_list.h"

#include <arbiter/pgn.h>

typedef struct {
    Case played;        /* up to the first problem */
    StringList written; /* each move as it was written, the bad one included */
    arb_result result;
    arb_error problem;
} MainLine;

/* False if there is no game, or if it has a problem. `chess960` is for a game without a Variant
 * tag. The caller frees `line` either way. */
bool main_line_read(const char *pgn, bool chess960, const arb_backend *backend, MainLine *line);
void main_line_free(MainLine *line);

#endif
