#include "reports/template.h"

#include "reports/document.h"
#include "reports/markup.h"
#include "reports/numerals.h"

#include "harness/support/assets.h"
#include "harness/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TAG_SIZE = 64 };

/* A key's value, read in each way that a tag may ask for. */
typedef struct {
    const char *text;
    double number;
    const json_t *json;
    const Text *html;
} Value;

/* The templates are built in, so this is a mistake in Arbiter and never in its input. */
static _Noreturn void refuse(const char *what) {
    fprintf(stderr, "arbiter: bad template at '%.40s'\n", what);
    abort();
}

/* Ends `string` at the first of `marks`, and returns the rest. */
static char *cut(char *string, const char *marks) {
    char *mark = strpbrk(string, marks);
    if (mark)
        *mark++ = '\0';
    return mark;
}

static Value look_up(char *key, const Slot *slots, const json_t *document) {
    for (const Slot *slot = slots; slot->kind != SLOT_END; slot++)
        if (strcmp(slot->name, key) == 0)
            return (Value){slot->kind == SLOT_NUMBER ? NULL
                           : slot->text              ? slot->text
                                                     : "",
                           slot->number, NULL, slot->html};
    for (char *rest; (rest = cut(key, ".")); key = rest)
        document = json_object_get(document, key);
    return (Value){string_in(document, key), number_in(document, key),
                   json_object_get(document, key), NULL};
}

static bool holds(char *test, const Slot *slots, const json_t *document) {
    const char sign = test[strcspn(test, "=>")], *operand = cut(test, "=>");
    const Value value = look_up(test, slots, document);
    if (sign == '>' || !value.text)
        return value.number > 0;
    if (operand)
        return strcmp(value.text, operand) == 0;
    return *value.text || json_is_true(value.json) || json_array_size(value.json) > 0 ||
           json_is_object(value.json) || (value.html && value.html->length > 0);
}

static void add_value(Text *out, Value value, const char *format) {
    static const struct {
        const char *name;
        Numeral (*write)(double);
    } numerals[] = {
        {"full", in_full}, {"short", in_short}, {"duration", as_duration}, {"figure", as_figure}};
    if (value.html)
        text_add(out, text_string(value.html));
    else if (!format && value.text)
        markup_add_text(out, value.text);
    else if (!format)
        text_printf(out, "%.15g", value.number);
    else if (*format == '.') /* so many decimals */
        text_printf(out, "%.*f", format[1] - '0', value.number);
    else if (strcmp(format, "moment") == 0 && value.text)
        markup_add_text(out, as_moment(value.text).text);
    else if (starts_with(format, "join ")) /* the rest stands between a list's strings */
        for (size_t i = 0; i < json_array_size(value.json); i++)
            markup_printf(out, "%s%s", i ? format + 5 : "",
                          json_string_value(json_array_get(value.json, i)));
    else {
        size_t i = 0;
        while (strcmp(format, numerals[i].name) != 0)
            if (++i == COUNT_OF(numerals))
                refuse(format);
        text_add(out, numerals[i].write(value.number).text);
    }
}

/* Copies the text before the next tag, and the tag's words to `tag`. Returns what follows it. */
static const char *next_tag(Text *out, const char *at, char tag[TAG_SIZE]) {
    while (*at && !starts_with(at, "{{")) {
        const bool joins = starts_with(at, "\\\n");
        const bool is_empty_line =
            out && *at == '\n' && (!out->length || out->data[out->length - 1] == '\n');
        if (out && !joins && !is_empty_line)
            text_add_bytes(out, at, 1);
        at += joins;
        at += *at == '\n' ? 1 + strspn(at + 1, " ") : 1;
    }
    const char *end = strstr(at, "}}");
    if (!end || end - at >= TAG_SIZE)
        refuse(at);
    snprintf(tag, TAG_SIZE, "%.*s", (int)(end - at - 2), at + 2);
    return end + 2;
}

/* Writes to `out` until an {{else}}, then to `otherwise` until the {{end}}; NULL skips that text.
 * Returns what follows the {{end}}. */
static const char *expand(Text *out, Text *otherwise, const char *at, const Slot *slots,
                          const json_t *document) {
    char tag[TAG_SIZE];
    for (at = next_tag(out, at, tag); strcmp(tag, "end") != 0; at = next_tag(out, at, tag)) {
        if (strcmp(tag, "else") == 0) {
            out = otherwise;
        } else if (starts_with(tag, "if ")) {
            const bool yes = holds(tag + 3, slots, document);
            at = expand(yes ? out : NULL, yes ? NULL : out, at, slots, document);
        } else if (starts_with(tag, "each ")) {
            const json_t *list = look_up(tag + 5, slots, document).json;
            for (size_t i = 0; i < json_array_size(list); i++)
                expand(out, NULL, at, slots, json_array_get(list, i));
            at = expand(NULL, NULL, at, slots, NULL);
        } else if (out) {
            const char *format = cut(tag, ":");
            add_value(out, look_up(tag, slots, document), format);
        }
    }
    return at;
}

void template_expand(Text *out, const char *text, const Slot *slots) {
    const json_t *document = NULL;
    for (const Slot *slot = slots; slot->kind != SLOT_END; slot++)
        document = slot->document ? slot->document : document;
    expand(out, NULL, text + strspn(text, " \n"), slots, document);
    for (const Slot *slot = slots; slot->kind != SLOT_END; slot++)
        if (slot->html)
            text_free(slot->html);
}

void template_fill(Text *out, const char *part, const Slot *slots) {
    char path[2 * TAG_SIZE], opening[TAG_SIZE];
    const int file_length = (int)strcspn(part, "/");
    snprintf(path, sizeof path, "reports/templates/%.*s.html", file_length, part);
    snprintf(opening, sizeof opening, "{{define %s}}", part + file_length + 1);
    const char *file = asset_text(path), *start = file ? strstr(file, opening) : NULL;
    if (!start)
        refuse(part);
    template_expand(out, start + strlen(opening), slots);
}
