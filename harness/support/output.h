/* Messages on standard error, and files that are written whole or not at all. */
#ifndef HARNESS_SUPPORT_OUTPUT_H
#define HARNESS_SUPPORT_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Prints "arbiter: ..." as one printable line. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* Whether `path` looks writable, to find out before a long run. Complains if not. */
bool output_is_writable(const char *path);

bool is_regular_file(const char *path);
bool output_is_same_file(const char *path, const char *other);

/* "-" is standard output. A regular file is replaced by renaming, so that a failure leaves the old
 * one as it was. Complains, with the path and the cause, when it returns false. */
bool output_write(const char *path, const char *bytes, size_t length);

#endif
