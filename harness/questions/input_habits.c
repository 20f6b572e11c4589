#include "harness/questions/input_habits.h"

#include "harness/support/text.h"

_Static_assert(SPELLING_COUNT <= 32 && DEFECT_COUNT < 32, "each needs a bit");

bool checks_only_syntax(const InputHabits *habits) {
    for (FenDefect defect = 0; defect < DEFECT_COUNT; defect++)
        if (defect_info(defect)->gravity == GRAVITY_ILLEGAL && habits->fens_refused >> defect & 1)
            return false;
    return habits->fens_refused != 0;
}

static void add_line(StringList *lines, const char *opening, Text *items) {
    Text line = {0};
    text_printf(&line, "%s %s", opening, text_string(items));
    if (items->length > 0)
        string_list_add(lines, line.data);
    text_free(&line);
    text_free(items);
}

void input_habits_describe(const InputHabits *habits, StringList *lines) {
    Text items = {0};
    for (MoveSpelling spelling = 0; spelling < SPELLING_COUNT; spelling++)
        if (habits->spellings_read >> spelling & 1)
            text_printf(&items, "%s%s", items.length ? " " : "", spelling_info(spelling)->sample);
    add_line(lines, "also reads", &items);
    for (FenDefect defect = 0; defect < DEFECT_COUNT; defect++)
        if (habits->fens_read >> defect & 1 && defect_info(defect)->gravity == GRAVITY_LOOSE)
            text_printf(&items, "%s%s", items.length ? " or " : "", defect_info(defect)->words);
    add_line(lines, "reads a FEN with", &items);
    if (checks_only_syntax(habits))
        string_list_add(lines, "validates only the syntax of a FEN");
}
