/* The forms that a game of PGN may take, and a recipe that names a few: "variation crlf". */
#ifndef HARNESS_CASES_GENERATE_PGN_RECIPE_H
#define HARNESS_CASES_GENERATE_PGN_RECIPE_H

#include <arbiter/fen.h>

typedef enum {
#define FORM(id, ...) FORM_##id,
#include "harness/rules/pgn_forms.def"
#undef FORM
    FORM_COUNT
} PgnForm;

/* Where a form's text goes. A game has at most one form at each of the first three places. */
typedef enum {
    AT_TOP,
    AT_ROSTER,
    AT_TAGS,
    AT_START,
    AT_GLYPHS,
    AT_MOVES,
    AT_END,
    AT_BY_HAND
} PgnPlace;

typedef struct {
    const char *name;
    const char *section; /* of the PGN standard; NULL for what only people write */
    PgnForm parent;      /* the plainer form of which it is a special case */
    PgnPlace place;
    const char *text, *words;
} PgnFormInfo;

const PgnFormInfo *pgn_form(PgnForm form);

enum { MOST_FORMS = 4 };

/* In the order of the table. {0} is empty. */
typedef struct {
    size_t count;
    PgnForm forms[MOST_FORMS];
} Recipe;

bool recipe_has(const Recipe *recipe, PgnForm form);

/* False if there is no room for the form, in the recipe or at its place. */
bool recipe_add(Recipe *recipe, PgnForm form);

/* False unless every word names a form that can be added. */
bool recipe_read(const char *text, Recipe *recipe);
void recipe_write(const Recipe *recipe, char text[ARB_FEN_SIZE]);

#endif
