/* What the referee found, in words and as JSON. The caller owns what comes back. */
#ifndef REPORTS_SEARCH_H
#define REPORTS_SEARCH_H

#include "harness/referee/summary.h"
#include "harness/support/json.h"
#include "harness/support/text.h"

/* Leaves out the middle of a long game and of a long conversation. */
void add_conversation(Text *out, const char *conversation);

/* "412 searches, 170 of 170 probes, 3 games". */
void add_search_work(Text *out, const SearchSummary *search);

/* "1,500 plies, 7,523 bytes in a line, ..."; nothing if no extreme was tried. */
void add_safe_extremes(Text *out, const SearchSummary *search);

/* Null if no search was refereed. */
json_t *search_to_json(const SearchSummary *search);

#endif
