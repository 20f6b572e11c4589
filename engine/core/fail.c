#include "engine/core/fail.h"

#include <stdarg.h>
#include <stdio.h>

void arb_set_error(arb_error *error, arb_error_code code, const char *format, ...) {
    if (!error)
        return;
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
