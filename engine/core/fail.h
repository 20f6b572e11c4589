/* Filling in an arb_error. */
#ifndef ENGINE_CORE_FAIL_H
#define ENGINE_CORE_FAIL_H

#include <arbiter/error.h>

/* `error` may be NULL. */
__attribute__((format(printf, 3, 4))) void arb_set_error(arb_error *error, arb_error_code code,
                                                         const char *format, ...);

/* For `return ARB_FAIL(error, code, format, ...)`; a macro so that analysers see the false. */
#define ARB_FAIL(...) (arb_set_error(__VA_ARGS__), false)

#endif
