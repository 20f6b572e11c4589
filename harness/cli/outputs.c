#include "harness/cli/outputs.h"

#include "harness/cases/source.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/platform.h"

#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_RECORDS_READ = 1000, HEAD_BYTES = 1024, PIPE_BYTES = 1 << 16 };

/* How each of our formats begins. Most of them quote positions. */
static const char *const own_beginnings[] = {"# Arbiter regression suite*",
                                             "## Arbiter: *",
                                             "{\"format\": 1, \"fen\": *\"chess960\"*",
                                             "{\"format\": 1, \"interrupted\": *",
                                             "{\n  \"format\": 1,\n*",
                                             "{\n  \"$schema\": *sarif*",
                                             "<?xml*<testsuites name=\"arbiter\"*",
                                             "<!*<title>*Arbiter*",
                                             "[1-9]*[0-9] # started *"};

static bool was_written_by_us(const char *path) {
    char head[HEAD_BYTES + 1] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        head[fread(head, 1, HEAD_BYTES, file)] = '\0';
        fclose(file);
    }
    for (size_t i = 0; i < COUNT_OF(own_beginnings); i++)
        if (fnmatch(own_beginnings[i], head, 0) == 0)
            return true;
    return false;
}

/* Closes the source. */
static bool has_cases(Source *source) {
    bool found = false;
    const Record *record;
    for (int i = 0; i < MOST_RECORDS_READ && !found && (record = source_next(source)); i++)
        found = record->kind == RECORD_POSITION || record->kind == RECORD_FAULT ||
                (record->kind == RECORD_GAME && record->test_case.length > 0);
    source_close(source);
    return found;
}

static bool holds_users_cases(const char *path) {
    return strcmp(path, "-") != 0 && !starts_with(path, "/dev/") && is_regular_file(path) &&
           !was_written_by_us(path) && has_cases(source_open(path, &(SourceOptions){0}));
}

static bool is_in_folder(const char *path, const char *folder) {
    char *copy = copy_string(path), *parent = realpath(dirname(copy), NULL),
         *root = realpath(folder, NULL);
    const bool is_inside =
        parent && root && starts_with(parent, root) && strchr("/", parent[strlen(root)]);
    free(copy);
    free(parent);
    free(root);
    return is_inside;
}

static bool replaces(const Output *output, const char *input) {
    if (!input || input == output->refreshes || strcmp(output->path, "-") == 0)
        return false;
    if (strcmp(input, "-") == 0)
        return output_is_same_file(output->path, "/dev/stdin");
    return output_is_same_file(output->path, input) || is_in_folder(output->path, input);
}

static bool collide(const Output *one, const Output *other) {
    if (!other->path || starts_with(one->path, "/dev/"))
        return false;
    char *first = absolute_path(one->path), *second = absolute_path(other->path);
    const bool same = strcmp(first, second) == 0 || output_is_same_file(first, second);
    free(first);
    free(second);
    return same;
}

bool outputs_are_safe(const Output *outputs, size_t count, const char *const *inputs,
                      size_t input_count) {
    for (const Output *output = outputs; output < outputs + count; output++) {
        if (!output->path)
            continue;
        for (const Output *other = outputs; other < output; other++)
            if (collide(output, other)) {
                complain("--%s and --%s cannot both go to '%s'", other->option, output->option,
                         output->path);
                return false;
            }
        for (size_t i = 0; i < input_count; i++)
            if (replaces(output, inputs[i])) {
                complain("--%s would overwrite the input '%s'; write to another place",
                         output->option, inputs[i]);
                return false;
            }
        if (holds_users_cases(output->path)) {
            complain("--%s names a file to write, and '%s' holds positions or games that Arbiter "
                     "did not write. "
                     "To check that file, give it without --%s; to replace it, remove it first",
                     output->option, output->path, output->option);
            return false;
        }
        if (!output_is_writable(output->path))
            return false;
    }
    return true;
}

bool output_is_safe(const char *option, const char *path, const char *input) {
    return outputs_are_safe(&(Output){option, path, NULL}, 1, &input, 1);
}

bool cases_are_piped(int milliseconds) {
    char *bytes = allocate(PIPE_BYTES, 1);
    const size_t size = platform_peek(STDIN_FILENO, bytes, PIPE_BYTES, milliseconds);
    const bool found = size > 0 && has_cases(source_open_memory(bytes, size, &(SourceOptions){0}));
    free(bytes);
    return found;
}
