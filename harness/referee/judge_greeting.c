/* The answer to `uci`: its name, its author and the form of its options. */
#include "harness/referee/hearing.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

static bool number_after(const char *line, const char *label, long long *number) {
    const char *found = strstr(line, label);
    char *end = NULL;
    if (found)
        *number = strtoll(found + strlen(label), &end, 10);
    return found && end > found + strlen(label) && (!*end || *end == ' ');
}

static const char *flaw_of_option(const char *line) {
    const char *type = strstr(line, " type ");
    if (!starts_with(line, "option name ") || !type)
        return "it needs a name and a type";
    type += strlen(" type ");
    long long value, least, most;
    if (starts_with(type, "spin")) {
        if (!number_after(type, " default ", &value) || !number_after(type, " min ", &least) ||
            !number_after(type, " max ", &most))
            return "a spin needs whole numbers as default, min and max";
        return value < least || value > most ? "the default is outside min and max" : NULL;
    }
    if (starts_with(type, "check"))
        return strstr(type, " default true") || strstr(type, " default false")
                   ? NULL
                   : "a check needs 'default true' or 'default false'";
    if (starts_with(type, "combo"))
        return strstr(type, " var ") ? NULL : "a combo needs a 'var'";
    return starts_with(type, "string") || starts_with(type, "button") ? NULL
                                                                      : "UCI has no such type";
}

void judge_greeting(Hearing *hearing) {
    static const struct {
        const char *start, *variety, *words;
    } owed[] = {{"uciok", "no-uciok", "'uciok'"},
                {"id name ", "no-name", "'id name'"},
                {"id author ", "no-author", "'id author'"}};
    const StringList *lines = &hearing->outcome->lines;
    for (size_t i = 0; i < COUNT_OF(owed); i++) {
        bool is_said = false;
        for (size_t j = 0; j < lines->count; j++)
            is_said |= strstr(lines->items[j], owed[i].start) != NULL;
        if (is_said)
            continue;
        Objection *objection = object(hearing, OBJECT_GREETING, "UCI asks for it");
        objection->variety = owed[i].variety;
        objection->words = owed[i].words;
    }
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        if (starts_with(line, "option ") && flaw_of_option(line))
            object(hearing, OBJECT_OPTION_MALFORMED, "%s, in '%.300s'", flaw_of_option(line), line);
    }
}
