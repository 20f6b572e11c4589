/* Keeping a command's outputs off the user's own files. All of these complain when they refuse. */
#ifndef HARNESS_CLI_OUTPUTS_H
#define HARNESS_CLI_OUTPUTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *option;
    const char *path;      /* NULL if the option was not given */
    const char *refreshes; /* an input that it may replace, or NULL */
} Output;

/* Whether each can be written, and replaces no other output, no input, and no file of positions or
 * games that Arbiter did not write. An input may be NULL, "-" or a folder. */
bool outputs_are_safe(const Output *outputs, size_t count, const char *const *inputs,
                      size_t input_count);

/* For one output and at most one input. */
bool output_is_safe(const char *option, const char *path, const char *input);

enum { PIPE_PATIENCE_MS = 100 };

/* Whether positions or games are waiting on standard input, which is left unread. It waits so long
 * for a pipe's writer. It does not complain. */
bool cases_are_piped(int milliseconds);

#endif
