/* A stream of bytes as lines of UTF-8, however the file was saved: UTF-8, UTF-16 or UTF-32 with or
 * without a byte-order mark, or Latin-1 (as Windows-1252); lines ended by LF, CRLF or CR. Control
 * characters other than the tab, NUL among them, become spaces. */
#ifndef ARBITER_INPUT_H
#define ARBITER_INPUT_H

#include "error.h"

ARB_BEGIN_API

enum { ARB_MAX_LINE = 1 << 20 }; /* in bytes */

typedef struct arb_input arb_input;

/* Like read(2): the bytes stored, 0 at the end, or -1 after filling `error`. */
typedef ptrdiff_t arb_read_function(void *context, char *buffer, size_t size, arb_error *error);

/* Both give NULL without memory. `context` and `bytes` must outlive the input. */
arb_input *arb_input_new(arb_read_function *read, void *context);
arb_input *arb_input_from_memory(const char *bytes, size_t size);
void arb_input_free(arb_input *input);

/* In place of ARB_MAX_LINE, for formats such as JSON that may be all on one line. */
void arb_input_set_line_limit(arb_input *input, size_t bytes);

typedef enum {
    ARB_INPUT_LINE,
    ARB_INPUT_LONG_LINE, /* beyond ARB_MAX_LINE; reading may go on with the next */
    ARB_INPUT_FAILED,    /* not text, or unreadable; ARB_INPUT_END follows */
    ARB_INPUT_END
} arb_input_result;

/* `*line` has no line end, and is valid until the next call. */
arb_input_result arb_input_next(arb_input *input, const char **line, arb_error *error);

/* Of the line last returned, from 1. */
uint64_t arb_input_line_number(const arb_input *input);

/* For looking ahead: keeps what is read from here on, until arb_input_rewind returns to it. In
 * between, the input seems to end after about ARB_MAX_LINE bytes, or at any trouble. */
void arb_input_mark(arb_input *input);
void arb_input_rewind(arb_input *input);

ARB_END_API

#endif
