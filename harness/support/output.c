#include "harness/support/output.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void complain(const char *format, ...) {
    Text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    Text line = {0};
    text_add_printable(&line, text_string(&raw));
    fprintf(stderr, "arbiter: %s\n", text_string(&line));
    text_free(&line);
    text_free(&raw);
}

static bool cannot_write(const char *path, int cause) {
    complain("%s: cannot write: %s", strcmp(path, "-") == 0 ? "standard output" : path,
             strerror(cause));
    return false;
}

bool output_is_writable(const char *path) {
    struct stat status;
    if (strcmp(path, "-") == 0)
        return true;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode))
            return cannot_write(path, EISDIR);
        return access(path, W_OK) == 0 || cannot_write(path, errno);
    }
    char *copy = copy_string(path);
    const int cause = *path == '\0' ? ENOENT : access(dirname(copy), W_OK) == 0 ? 0 : errno;
    free(copy);
    return cause == 0 || cannot_write(path, cause);
}

bool is_regular_file(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool output_is_same_file(const char *path, const char *other) {
    struct stat one, two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

/* These return 0 or an errno value. */
static int write_stream(FILE *stream, const char *bytes, size_t length) {
    return (length == 0 || fwrite(bytes, 1, length, stream) == length) && fflush(stream) == 0
               ? 0
               : errno;
}

static int write_in_place(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return errno;
    const int cause = write_stream(file, bytes, length);
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

static int write_by_renaming(const char *path, const char *bytes, size_t length) {
    char *draft = format_string("%s.%ld.part", path, (long)getpid());
    int cause = write_in_place(draft, bytes, length);
    if (cause == 0 && rename(draft, path) != 0)
        cause = errno;
    if (cause != 0)
        unlink(draft);
    free(draft);
    return cause;
}

bool output_write(const char *path, const char *bytes, size_t length) {
    struct stat status;
    int cause;
    if (strcmp(path, "-") == 0)
        cause = write_stream(stdout, bytes, length);
    else if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        cause = write_in_place(path, bytes, length); /* a device, pipe or link must stay one */
    else
        cause = write_by_renaming(path, bytes, length);
    return cause == 0 || cannot_write(path, cause);
}
