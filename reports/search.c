#include "reports/search.h"

#include "reports/wording.h"

#include <string.h>

enum { MOST_COMMANDS = 8, MOST_COMMAND_BYTES = 180 };

static const struct {
    const char *key, *before, *after;
} measures[SAFE_MEASURES] = {
    [SAFE_PLIES] = {"plies", "", " plies"},
    [SAFE_BYTES] = {"bytes", "", " bytes in a line"},
    [SAFE_PIECES] = {"pieces", "", " pieces of a kind"},
    [SAFE_MOVES] = {"legal_moves", "", " legal moves"},
    [SAFE_MOVE_NUMBER] = {"move_number", "move number ", ""},
};

static void add_command(Text *out, const char *command, size_t length) {
    size_t shown = length > MOST_COMMAND_BYTES ? MOST_COMMAND_BYTES / 2 : length;
    while (shown < length && command[shown] != ' ')
        shown++;
    text_add_bytes(out, command, shown);
    char bytes[GROUPED_SIZE];
    if (shown < length)
        text_printf(out, " ... (%s bytes)", grouped(length, bytes));
}

void add_conversation(Text *out, const char *conversation) {
    size_t left = 1;
    for (const char *end = conversation; (end = strchr(end, ';')); end++)
        left++;
    if (left > MOST_COMMANDS)
        text_printf(out, "(%zu earlier commands) ", left - MOST_COMMANDS);
    for (const char *command = conversation; left > 0; left--) {
        command += strspn(command, "; ");
        const size_t length = strcspn(command, ";");
        if (left <= MOST_COMMANDS) {
            add_command(out, command, length);
            text_add(out, left > 1 ? "; " : "");
        }
        command += length;
    }
}

void add_search_work(Text *out, const SearchSummary *search) {
    char number[GROUPED_SIZE], total[GROUPED_SIZE];
    text_printf(out, "%s search%s", grouped(search->searches, number),
                search->searches == 1 ? "" : "es");
    if (search->probes == 0)
        return;
    text_printf(out, ", %s of %s probes, ", grouped(search->probes_put, number),
                grouped(search->probes, total));
    add_counted(out, search->games, "game");
}

void add_safe_extremes(Text *out, const SearchSummary *search) {
    const char *separator = "";
    for (SafeMeasure measure = 0; measure < SAFE_MEASURES; measure++) {
        char number[GROUPED_SIZE];
        if (!search->safe[measure])
            continue;
        text_printf(out, "%s%s%s%s", separator, measures[measure].before,
                    grouped(search->safe[measure], number), measures[measure].after);
        separator = ", ";
    }
}

json_t *search_to_json(const SearchSummary *search) {
    if (search->searches == 0)
        return json_null();
    json_t *safe = json_object();
    for (SafeMeasure measure = 0; measure < SAFE_MEASURES; measure++)
        json_object_set_new(safe, measures[measure].key,
                            search->safe[measure] ? json_integer((json_int_t)search->safe[measure])
                                                  : json_null());
    return json_pack("{sI sI sI sI so}", "searches", (json_int_t)search->searches, "games",
                     (json_int_t)search->games, "probes", (json_int_t)search->probes, "probes_put",
                     (json_int_t)search->probes_put, "safe_up_to", safe);
}
