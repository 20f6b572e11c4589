/* The one way in for what users supply: a file, a compressed file, an archive or a folder, as one
 * text after another. */
#ifndef HARNESS_SUPPORT_INPUT_H
#define HARNESS_SUPPORT_INPUT_H

#include "harness/support/text.h"

#include <arbiter/input.h>

typedef struct Input Input;

/* Never NULL. "-" is standard input. A pipe is read until `deadline`, on the clock of seconds_now;
 * 0 is no deadline. */
Input *input_open(const char *path, double deadline);
void input_close(Input *input);

/* The next text, which `input` owns until the next call; NULL after the last. If a file cannot be
 * opened or unpacked, reading its text fails with the cause. `*name` is NULL for the path itself;
 * a file within a folder or an archive has a name that lives until the program ends. */
arb_input *input_next(Input *input, const char **name);

/* Whether the current text could not be read to its end, as opposed to being no text. */
bool input_has_failed(const Input *input);

/* Whether the deadline or an interruption ended the reading. */
bool input_was_stopped(const Input *input);

/* Replaces `text` with the whole of one file as UTF-8, each line ended by '\n'. The error's message
 * does not name the path. */
bool input_read_text(const char *path, Text *text, arb_error *error);

#endif
