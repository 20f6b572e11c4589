#include "reports/test_script.h"

#include "harness/support/assets.h"

#include <stdlib.h>
#include <string.h>

static const char *keep(Script *script, Text *text) {
    string_list_add(&script->strings, text_string(text));
    text_free(text);
    return script->strings.items[script->strings.count - 1];
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* NULL if that file has no such phrase. */
static const char *find_in(Script *script, const char *file, const char *name) {
    char *path = format_string("harness/adapters/regression/%s.txt", file);
    const char *line = asset_text(path);
    free(path);
    while (line && *line && !(starts_with(line, name) && line[strlen(name)] == ':'))
        line = next_line(line);
    if (!line || !*line)
        return NULL;
    Text text = {0};
    const char *rest = line + strlen(name) + 1;
    rest += *rest == ' ';
    text_add_bytes(&text, rest, strcspn(rest, "\n"));
    for (line = next_line(line); *line == '|'; line = next_line(line))
        text_add_bytes(&text, line + 1, (size_t)(next_line(line) - line - 1));
    return keep(script, &text);
}

static const char *find(Script *script, const char *name) {
    const char *own = find_in(script, script->library, name);
    const char *like = own ? NULL : find_in(script, script->library, "like");
    return like ? find_in(script, like, name) : own;
}

bool script_has(Script *script, const char *name) {
    return find(script, name) != NULL;
}

const char *phrase(Script *script, const char *name, const char *first, const char *second) {
    const char *pattern = find(script, name);
    Text text = {0};
    script->lacks_phrase |= !pattern;
    for (; pattern && *pattern; pattern++) {
        if (starts_with(pattern, "$1") || starts_with(pattern, "$2")) {
            const char *argument = *++pattern == '1' ? first : second;
            text_add(&text, argument ? argument : "");
        } else {
            text_add_bytes(&text, pattern, 1);
        }
    }
    return keep(script, &text);
}

void step(Script *script, const char *name, const char *first, const char *second) {
    text_printf(&script->text, "%s\n",
                phrase(script, "statement", phrase(script, name, first, second), NULL));
}

/* The length of the UTF-8 character at `text`, or 0 if it is a stray byte. */
static size_t character_length(const char *text) {
    const unsigned char lead = (unsigned char)*text;
    const size_t length = lead < 0x80 ? 1 : lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if (((unsigned char)text[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

const char *quoted(Script *script, const char *text) {
    static const char special[] = "\"\\\n\r\t", escapes[] = "\"\\nrt";
    Text literal = {0};
    text_add(&literal, "\"");
    for (size_t length; text && *text; text += length ? length : 1) {
        const char *found = strchr(special, *text);
        length = character_length(text);
        if (found)
            text_printf(&literal, "\\%c", escapes[found - special]);
        else if (length == 0 || (unsigned char)*text < ' ')
            text_printf(&literal, "\\u%04x", (unsigned char)*text);
        else
            text_add_bytes(&literal, text, length);
    }
    text_add(&literal, "\"");
    return keep(script, &literal);
}

void script_free(Script *script) {
    text_free(&script->text);
    string_list_free(&script->strings);
}
