#include "harness/tests/support.h"

#include "harness/support/text.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Text folder, path, contents, out, err;
static json_t *document;

static int remove_entry(const char *name, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(name);
    return 0;
}

static void remove_scratch(void) {
    nftw(folder.data, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!folder.data) {
        const char *temporary = getenv("TMPDIR");
        text_printf(&folder, "%s/arbiter-test-XXXXXX", temporary ? temporary : "/tmp");
        cr_assert(mkdtemp(folder.data));
        atexit(remove_scratch);
    }
    text_clear(&path);
    text_printf(&path, "%s/%s", folder.data, name);
    return path.data;
}

void scratch_write_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(scratch_path(name), "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void scratch_write(const char *name, const char *text) {
    scratch_write_bytes(name, text, strlen(text));
}

static const char *read_into(Text *text, const char *name) {
    FILE *file = fopen(scratch_path(name), "rb");
    cr_assert(file, "%s was not written", name);
    text_clear(text);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(text, block, size);
    fclose(file);
    return text_string(text);
}

const char *scratch_read(const char *name) {
    return read_into(&contents, name);
}

Run run(const char *format, ...) {
    Text command = {0};
    text_add(&command, "export SOURCE=\"$PWD\" BUILD=\"${ARBITER_BUILD:?}\"; "
                       "PATH=\"$BUILD:$PATH\"; cd ");
    Text body = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&body, format, arguments);
    va_end(arguments);
    text_add_shell_word(&command, scratch_path(""));
    text_printf(&command, " && { %s\n} </dev/null >.out 2>.err", text_string(&body));
    const int status = system(command.data);
    text_free(&body);
    text_free(&command);
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 read_into(&out, ".out"), read_into(&err, ".err")};
}

json_t *run_json(void) {
    json_error_t error;
    json_decref(document);
    document = json_loads(text_string(&out), 0, &error);
    cr_assert(document, "not JSON (%s):\n%s%s", error.text, text_string(&out), text_string(&err));
    return document;
}

const char *run_state_of(const char *list, const char *key, const char *value) {
    const json_t *entries = json_object_get(run_json(), list);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (strcmp(json_string_value(json_object_get(entry, key)), value) == 0)
            return json_string_value(json_object_get(entry, "state"));
    }
    return "absent";
}
