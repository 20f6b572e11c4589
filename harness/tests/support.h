/* Running the built programs from tests. Each test has a scratch folder of its own. */
#ifndef HARNESS_TESTS_SUPPORT_H
#define HARNESS_TESTS_SUPPORT_H

#include <jansson.h>
#include <stddef.h>

/* The strings last until the next run. */
typedef struct {
    int status; /* the exit code, or 128 + the signal */
    const char *out;
    const char *err;
} Run;

/* Runs a shell command in the scratch folder, with the build folder first on PATH and in $BUILD,
 * and the source tree in $SOURCE: run("arbiter perft %d", 3). */
__attribute__((format(printf, 1, 2))) Run run(const char *format, ...);

/* The last run's standard output as JSON; lasts until the next call. */
json_t *run_json(void);

/* In that JSON, the "state" of the entry of `list` whose `key` is `value`; "absent" if none is. */
const char *run_state_of(const char *list, const char *key, const char *value);

/* A path in the scratch folder; lasts until the next call. */
const char *scratch_path(const char *name);

void scratch_write(const char *name, const char *text);
void scratch_write_bytes(const char *name, const void *bytes, size_t size);

/* Lasts until the next call. */
const char *scratch_read(const char *name);

#define assert_contains(text, part)                                                                \
    cr_assert(strstr(text, part), "expected \"%s\" in:\n%s", part, text)

#define assert_status(result, code)                                                                \
    cr_assert_eq((result).status, code, "exit %d, not %d:\n%s%s", (result).status, code,           \
                 (result).out, (result).err)

#endif
