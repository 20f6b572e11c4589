#include "harness/subjects/library.h"

#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/support/assets.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ADAPTERS "harness/adapters/"

enum { COMPILE_SECONDS = 600 };

static const char *const names[] = {"python-chess", "chess.js",        "chessops",      "kokopu",
                                    "chess",        "js-chess-engine", "chess-library", "chesslib"};

const char *library_name(const char *target) {
    const size_t length = strcspn(target, "=");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i]) == length && starts_with(target, names[i]))
            return names[i];
    return NULL;
}

static const char *library_path(const char *target) {
    const char *equals = strchr(target, '=');
    return equals ? equals + 1 : "";
}

/* Programs are run from it, so nobody else may be able to write there. */
static bool is_our_folder(const char *path) {
    struct stat status;
    mkdir(path, S_IRWXU);
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* Containers often have no home folder that can be written. NULL if no place will do. */
static char *cache_folder(void) {
    char *usual = format_string("%s/.cache", variable("HOME", "/dev/null"));
    const char *parent = variable("XDG_CACHE_HOME", usual);
    folder_make(parent);
    char *cache = format_string("%s/arbiter", parent);
    free(usual);
    if (is_our_folder(cache))
        return cache;
    free(cache);
    cache = format_string("%s/arbiter-%ju", variable("TMPDIR", "/tmp"), (uintmax_t)geteuid());
    if (is_our_folder(cache))
        return cache;
    free(cache);
    return NULL;
}

/* Named by its content, so that two versions of Arbiter keep apart. */
static char *adapters_folder(void) {
    uint64_t hash = 0;
    for (const Asset *asset = assets; asset->path; asset++)
        if (starts_with(asset->path, ADAPTERS))
            hash = 31 * hash + hash_bytes(asset->text, asset->size);
    char *cache = cache_folder();
    char *folder = cache ? format_string("%s/adapters-%016" PRIx64, cache, hash) : NULL;
    free(cache);
    return folder;
}

/* By renaming, since another run may be reading the file. */
static bool unpack_file(const char *folder, const Asset *asset) {
    char *path = format_string("%s/%s", folder, asset->path + strlen(ADAPTERS));
    char *parent = format_string("%.*s", (int)(file_name_of(path) - path), path);
    char *scratch = format_string("%s.%ld", path, (long)getpid());
    const bool is_there = file_exists(path) ||
                          (folder_make(parent) && file_write(scratch, asset->text, asset->size) &&
                           rename(scratch, path) == 0);
    free(scratch);
    free(parent);
    free(path);
    return is_there;
}

static bool unpack(const char *folder) {
    for (const Asset *asset = assets; asset->path; asset++)
        if (starts_with(asset->path, ADAPTERS) && !unpack_file(folder, asset))
            return false;
    return true;
}

static bool run_script(Child *child, const char *target, bool only_prepares, Answer *answer) {
    char *folder = adapters_folder();
    if (!folder || (only_prepares && !unpack(folder))) {
        free(folder);
        return answer_fail(answer, REPLY_UNAVAILABLE, "",
                           "its adapter cannot be unpacked; set XDG_CACHE_HOME to a folder of "
                           "your own that has room");
    }
    char *script = format_string("%s/run", folder);
    const char *name = library_name(target), *path = library_path(target);
    const char *const preparing[] = {"/bin/sh", script, "--prepare", name, path, NULL};
    const char *const serving[] = {"/bin/sh", script, name, path, NULL};
    const bool has_started = child_start(child, only_prepares ? preparing : serving, answer);
    free(script);
    free(folder);
    return has_started;
}

static bool refuse_name(Answer *trouble) {
    Text words = {0};
    text_add(&words, "there is no adapter of that name; choose from");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text_printf(&words, " %s,", names[i]);
    text_add(&words, " or write one and use --adapter");
    answer_fail(trouble, REPLY_UNAVAILABLE, "exit 127", words.data);
    text_free(&words);
    return false;
}

static bool await_success(Child *child, Answer *trouble) {
    const double deadline = seconds_now() + COMPILE_SECONDS;
    char *line;
    ChildEvent event;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE)
        continue;
    if (event == CHILD_CLOSED)
        return child_succeeded(child, trouble);
    child_fail(child, event, trouble);
    return false;
}

bool library_prepare(const SubjectSpec *spec, Answer *trouble) {
    if (!library_name(spec->target))
        return refuse_name(trouble);
    Subject owner = subject_blank(spec);
    Child *child = allocate(1, sizeof *child);
    child_init(child, &owner);
    const bool is_ready =
        run_script(child, spec->target, true, trouble) && await_success(child, trouble);
    child_free(child);
    free(child);
    return is_ready;
}

bool library_start(Child *child, const char *target, Answer *answer) {
    return run_script(child, target, false, answer);
}
