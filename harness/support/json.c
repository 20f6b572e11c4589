#include "harness/support/json.h"

#include "harness/support/text.h"

json_t *json_printable(const char *string) {
    if (!string)
        return json_null();
    Text text = {0};
    text_add_printable(&text, string);
    json_t *json = json_string(text_string(&text));
    text_free(&text);
    return json;
}
