/* A case as one game of PGN. A recipe names the forms that it takes: "variation crlf". The text
 * depends on the case and the recipe alone, so that shrinking either shrinks the game. */
#ifndef HARNESS_CASES_GENERATE_PGN_TEXT_H
#define HARNESS_CASES_GENERATE_PGN_TEXT_H

#include "harness/rules/case.h"

typedef enum {
#define FORM(id, ...) FORM_##id,
#include "harness/rules/pgn_forms.def"
#undef FORM
    FORM_COUNT
} PgnForm;

/* Bits by PgnForm. */
typedef uint64_t PgnForms;
_Static_assert(FORM_COUNT <= 64, "a set of forms is one number");

static inline bool has_form(PgnForms forms, PgnForm form) {
    return forms >> form & 1;
}

const char *pgn_form_name(PgnForm form);
const char *pgn_form_words(PgnForm form);

/* Of the PGN standard; NULL for what only people write. */
const char *pgn_form_section(PgnForm form);

/* False if a word names no form. */
bool pgn_recipe_read(const char *recipe, PgnForms *forms);
void pgn_recipe_write(PgnForms forms, char recipe[ARB_FEN_SIZE]);

/* Adds the game to `pgn`. The empty recipe gives export format. */
void pgn_compose(const Case *test_case, const char *recipe, Text *pgn);

#endif
