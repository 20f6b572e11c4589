#include "harness/support/string_list.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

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

bool string_list_has(const StringList *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

void string_list_free(StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StringList){0};
}
