/* A growing list of strings, which it owns. It starts as {0}. */
#ifndef HARNESS_SUPPORT_STRING_LIST_H
#define HARNESS_SUPPORT_STRING_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char **items;
    size_t count, capacity;
} StringList;

void string_list_add(StringList *list, const char *string);
__attribute__((format(printf, 2, 3))) void string_list_printf(StringList *list, const char *format,
                                                              ...);
bool string_list_has(const StringList *list, const char *string);
void string_list_free(StringList *list);

#endif
