#include "reports/markup.h"

#include <stdlib.h>
#include <string.h>

void markup_add_text(Text *out, const char *string) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    Text printable = {0};
    text_add_printable(&printable, string ? string : "");
    for (const char *rest = text_string(&printable); *rest;) {
        const size_t plain = strcspn(rest, special);
        text_add_bytes(out, rest, plain);
        rest += plain;
        if (*rest)
            text_add(out, entities[strchr(special, *rest++) - special]);
    }
    text_free(&printable);
}

void markup_printf(Text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%'));) {
        text_add_bytes(out, format, (size_t)(mark - format));
        char *conversion = NULL;
        const int precision = mark[1] == '.' ? (int)strtol(mark + 2, &conversion, 10) : 6;
        const char *letter = conversion ? conversion : mark + 1 + (mark[1] == 'z');
        switch (*letter) {
        case 's':
            markup_add_text(out, va_arg(arguments, const char *));
            break;
        case 'd':
            text_printf(out, "%d", va_arg(arguments, int));
            break;
        case 'u':
            text_printf(out, "%zu", va_arg(arguments, size_t));
            break;
        case 'f':
            text_printf(out, "%.*f", precision, va_arg(arguments, double));
            break;
        case 'g':
            text_printf(out, "%.*g", precision, va_arg(arguments, double));
            break;
        default:
            text_add(out, "%");
        }
        format = letter + 1;
    }
    text_add(out, format);
    va_end(arguments);
}
