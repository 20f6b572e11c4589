/* Lenient access to a JSON document that a page is drawn from: a field that is absent or of
 * another type reads as empty. What these return belongs to the document. */
#ifndef REPORTS_DOCUMENT_H
#define REPORTS_DOCUMENT_H

#include <jansson.h>
#include <stdbool.h>

#define FOR_EACH_IN(item, object, key)                                                             \
    for (size_t item##_index = 0;                                                                  \
         ((item) = json_array_get(json_object_get(object, key), item##_index)); item##_index++)

const char *string_in(const json_t *object, const char *key);

/* Reads a count that is written as a string, too. Never negative or infinite. */
double number_in(const json_t *object, const char *key);

/* The length of a list. */
size_t length_in(const json_t *object, const char *key);

bool has_string(const json_t *object, const char *key, const char *value);

#endif
