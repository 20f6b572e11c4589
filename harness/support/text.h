/* A growing string, and the quoting that keeps other people's text from becoming markup. */
#ifndef HARNESS_SUPPORT_TEXT_H
#define HARNESS_SUPPORT_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}; ends with text_free or text_take. */
typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) void text_printf(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vprintf(Text *text, const char *format,
                                                        va_list arguments);

/* As valid UTF-8 on one line: control characters and stray bytes become \xNN. */
void text_add_printable(Text *text, const char *string);

/* As one word of a POSIX shell command, on one printable line. */
void text_add_shell_word(Text *text, const char *word);

/* Never NULL; valid until the text changes. */
const char *text_string(const Text *text);

void text_clear(Text *text);
void text_free(Text *text);

/* Hands the string to the caller, who frees it, and leaves `text` empty. */
char *text_take(Text *text);

/* The caller frees the result. */
__attribute__((format(printf, 1, 2))) char *format_string(const char *format, ...);

bool starts_with(const char *string, const char *prefix);

#endif
