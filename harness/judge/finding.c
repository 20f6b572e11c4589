#include "harness/judge/finding.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

void string_list_add(StringList *list, const char *string) {
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = copy_string(string);
}

void string_list_printf(StringList *list, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    string_list_add(list, text_string(&text));
    text_free(&text);
}

void string_list_free(StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StringList){0};
}

void finding_free(Finding *finding) {
    char *const strings[] = {finding->id,        finding->rule,   finding->summary,
                             finding->detail,    finding->text,   finding->earlier_fen,
                             finding->focus,     finding->actual, finding->expected,
                             finding->reproduce, finding->file};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    case_free(&finding->witness);
    string_list_free(&finding->missing);
    string_list_free(&finding->extra);
    *finding = (Finding){0};
}

Finding *finding_list_add(FindingList *list, const Finding *finding) {
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count] = *finding;
    return &list->items[list->count++];
}

Finding *finding_list_find(const FindingList *list, const char *id) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].id, id) == 0)
            return &list->items[i];
    return NULL;
}

void finding_list_free(FindingList *list) {
    for (size_t i = 0; i < list->count; i++)
        finding_free(&list->items[i]);
    free(list->items);
    *list = (FindingList){0};
}

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[] = {
        [KIND_MOVES] = "moves",      [KIND_COUNT] = "count",   [KIND_POSITION] = "position",
        [KIND_SAN] = "san",          [KIND_STATUS] = "status", [KIND_INPUT] = "input",
        [KIND_GAME] = "game",        [KIND_CRASH] = "crash",   [KIND_HANG] = "hang",
        [KIND_PROTOCOL] = "protocol"};
    return names[kind];
}

const char *blame_name(Blame blame) {
    static const char *const names[] = {
        [BLAME_SUBJECT] = "subject", [BLAME_FILE] = "file", [BLAME_REFERENCE] = "reference"};
    return names[blame];
}

json_t *json_printable(const char *string) {
    if (!string)
        return json_null();
    Text text = {0};
    text_add_printable(&text, string);
    json_t *json = json_string(text_string(&text));
    text_free(&text);
    return json;
}
