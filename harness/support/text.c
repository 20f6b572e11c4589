#include "harness/support/text.h"

#include "harness/support/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    text->data = grow(text->data, &text->capacity, text->length + length + 1, 1);
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0)
        return;
    text->data = grow(text->data, &text->capacity, text->length + (size_t)length + 1, 1);
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

/* Controls, the marks that reorder or break a line, and code points that XML forbids. */
static bool is_hidden(uint32_t point) {
    return point < 0x20 || (point >= 0x7f && point < 0xa0) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069) ||
           (point >= 0xd800 && point < 0xe000) || point == 0xfffe || point == 0xffff ||
           point > 0x10ffff;
}

/* The length of the printable UTF-8 character at `string`, or 0. */
static size_t printable_length(const char *string) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return is_hidden(bytes[0]) ? 0 : 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf7)
        return 0;
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t point = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3fu);
    }
    return point < least[length] || is_hidden(point) ? 0 : length;
}

void text_add_printable(Text *text, const char *string) {
    while (*string) {
        const size_t length = printable_length(string);
        if (length)
            text_add_bytes(text, string, length);
        else
            text_printf(text, "\\x%02x", (unsigned char)*string);
        string += length ? length : 1;
    }
}

/* Within single quotes; returns the bytes taken. Command substitution drops newlines at its end, so
 * they go with the byte after them. Those that end a word need a shell of POSIX.1-2024. */
static size_t add_unprintable(Text *text, const char *bytes) {
    const size_t newlines = strspn(bytes, "\n");
    if (!bytes[newlines]) {
        text_add(text, "'$'\\n''");
        return 1;
    }
    text_add(text, "'\"$(printf '");
    for (size_t i = 0; i <= newlines; i++)
        text_printf(text, "\\%03o", (unsigned char)bytes[i]);
    text_add(text, "')\"'");
    return newlines + 1;
}

void text_add_shell_word(Text *text, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
    if (*word && word[strspn(word, plain)] == '\0') {
        text_add(text, word);
        return;
    }
    text_add(text, "'");
    while (*word) {
        const size_t length = printable_length(word);
        if (*word == '\'')
            text_add(text, "'\\''");
        else if (length)
            text_add_bytes(text, word, length);
        word += length ? length : add_unprintable(text, word);
    }
    text_add(text, "'");
}

const char *text_string(const Text *text) {
    return text->data ? text->data : "";
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

char *text_take(Text *text) {
    char *string = text->data ? text->data : copy_string("");
    *text = (Text){0};
    return string;
}

char *format_string(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}
