#include "harness/cases/generate/pgn_recipe.h"

#include <string.h>

static const PgnFormInfo forms[FORM_COUNT] = {
#define FORM(id, name, section, parent, place, text, words)                                        \
    {name, section, FORM_##parent, AT_##place, text, words},
#include "harness/rules/pgn_forms.def"
#undef FORM
};

#define FORM(id, name, ...)                                                                        \
    _Static_assert(MOST_FORMS * sizeof(name) <= ARB_FEN_SIZE, "a recipe fits");
#include "harness/rules/pgn_forms.def"
#undef FORM

const PgnFormInfo *pgn_form(PgnForm form) {
    return &forms[form];
}

bool recipe_has(const Recipe *recipe, PgnForm form) {
    for (size_t i = 0; i < recipe->count; i++)
        if (recipe->forms[i] == form)
            return true;
    return false;
}

bool recipe_add(Recipe *recipe, PgnForm form) {
    for (size_t i = 0; i < recipe->count; i++)
        if (forms[form].place <= AT_TAGS && forms[form].place == forms[recipe->forms[i]].place)
            return false;
    if (recipe->count == MOST_FORMS || recipe_has(recipe, form))
        return false;
    size_t at = recipe->count++;
    for (; at > 0 && recipe->forms[at - 1] > form; at--)
        recipe->forms[at] = recipe->forms[at - 1];
    recipe->forms[at] = form;
    return true;
}

bool recipe_read(const char *text, Recipe *recipe) {
    *recipe = (Recipe){0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " ");
        PgnForm form = 0;
        while (form < FORM_COUNT &&
               (strncmp(forms[form].name, text, length) != 0 || forms[form].name[length]))
            form++;
        if (form == FORM_COUNT || !recipe_add(recipe, form))
            return false;
        text += length;
    }
    return true;
}

void recipe_write(const Recipe *recipe, char text[ARB_FEN_SIZE]) {
    *text = '\0';
    for (size_t i = 0; i < recipe->count; i++)
        text = stpcpy(stpcpy(text, i ? " " : ""), forms[recipe->forms[i]].name);
}
