#include "reports/document.h"

#include <stdlib.h>
#include <string.h>

const char *string_in(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

double number_in(const json_t *object, const char *key) {
    const double most = 1e19; /* still a uint64_t */
    const json_t *value = json_object_get(object, key);
    const double number =
        json_is_string(value) ? strtod(json_string_value(value), NULL) : json_number_value(value);
    return number > most ? most : number > 0 ? number : 0;
}

size_t length_in(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

bool has_string(const json_t *object, const char *key, const char *value) {
    return strcmp(string_in(object, key), value) == 0;
}
