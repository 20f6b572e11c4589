#include "harness/campaign/clone.h"

#include "harness/campaign/build.h"
#include "harness/campaign/database.h"
#include "harness/campaign/revision.h"
#include "harness/campaign/units.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/task.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LOG_BYTES = 4096 };

static bool git_succeeds(const char *folder, const Text *words) {
    char *output = git_output(folder, "%s", words->data);
    const bool succeeded = output != NULL;
    free(output);
    return succeeded;
}

bool clone_open(Clone *clone) {
    clone->home = absolute_path(".");
    clone->scratch = folder_make_temporary();
    if (!clone->scratch) {
        complain("cannot make a scratch folder; set TMPDIR to one that can be written");
        return false;
    }
    clone->tree = format_string("%s/%s", clone->scratch, "tree");
    clone->compiled = format_string("%s/%s", clone->scratch, "compiled");
    Text words = {0};
    text_add(&words, "clone --quiet --shared --no-checkout . ");
    command_add(&words, "%s", clone->tree);
    const bool cloned = git_succeeds(clone->repository, &words);
    if (!cloned)
        complain("%s: git cannot clone it", clone->repository);
    text_free(&words);
    return cloned;
}

void clone_close(Clone *clone) {
    if (chdir(clone->home) != 0)
        complain("%s: the current folder is gone", clone->home);
    if (clone->scratch)
        folder_remove(clone->scratch);
    free(clone->scratch);
    free(clone->tree);
    free(clone->compiled);
    free(clone->home);
}

char *clone_relocate(const Clone *clone, const char *text) {
    const size_t length = strlen(clone->repository);
    Text moved = {0};
    while (*text) {
        const bool is_path =
            starts_with(text, clone->repository) && strchr("/ \"'\\", text[length]);
        text_add_bytes(&moved, is_path ? clone->tree : text, is_path ? strlen(clone->tree) : 1);
        text += is_path ? length : 1;
    }
    return text_take(&moved);
}

/* Generated headers, and a plugin that was never committed, are taken as they are today. */
static void copy_untracked_sources(const Clone *clone) {
    Text words = {0};
    text_add(&words,
             "ls-files -z --others -- '*.[chC]' '*.[ch]pp' '*.[ch]xx' '*.cc' '*.hh' '*.inc' "
             "'*.def' | (cd");
    command_add(&words, "%s", clone->repository);
    text_add(&words, " && xargs -0r cp -n --parents -t");
    command_add(&words, "%s", clone->tree);
    text_add(&words, ")");
    git_succeeds(clone->repository, &words);
    text_free(&words);
}

static void make_folder_for(const char *file) {
    char *folder = format_string("%.*s", (int)(file_name_of(file) - file), file);
    folder_make(folder);
    free(folder);
}

/* The plugin may be younger than the commit. Any other source that the commit lacks is left out. */
static bool supply_source(const char *original, const char *moved) {
    if (file_exists(moved) || strpbrk(moved, "*?["))
        return true;
    Text source = {0};
    const bool is_plugin =
        file_read(original, SIZE_MAX, &source) && strstr(text_string(&source), "arb_plugin_entry");
    make_folder_for(moved);
    const bool supplied = is_plugin && file_write(moved, source.data, source.length);
    text_free(&source);
    return supplied;
}

/* The clone's own if its build command made one, and else today's. */
static void add_database(const Clone *clone, const char *original, const char *moved,
                         StringList *words) {
    Text text = {0};
    file_read(file_exists(moved) ? moved : original, SIZE_MAX, &text);
    char *relocated = clone_relocate(clone, text_string(&text));
    json_t *entries = json_loads(relocated, 0, NULL);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *folder = text_of(json_array_get(entries, i), "directory");
        if (starts_with(folder, clone->tree))
            folder_make(folder);
    }
    string_list_printf(words, "%s/%zu.json", clone->scratch, words->count);
    file_write(words->items[words->count - 1], relocated, strlen(relocated));
    json_decref(entries);
    free(relocated);
    text_free(&text);
}

static void add_word(const Clone *clone, const char *word, StringList *words) {
    static const char *const options[] = {"-I", "-L", "-isystem", "-iquote", "-include", ""};
    size_t option = 0;
    while (!starts_with(word, options[option]))
        option++;
    const char *path = word + strlen(options[option]);
    char *original = path_from(text_of(clone->record, "directory"), path);
    char *moved = clone_relocate(clone, original);
    if (is_compilation_database(word))
        add_database(clone, original, moved, words);
    else if (!is_source_file(word) && (!*path || !file_exists(original)))
        string_list_add(words, word);
    else if (!is_source_file(word) || supply_source(original, moved))
        string_list_printf(words, "%s%s", options[option], moved);
    free(moved);
    free(original);
}

static bool compile(const Clone *clone, Text *problem) {
    BuildRequest request = {clone->compiled, clone->kit, .replay_only = true, .quiet = true};
    const json_t *words = json_object_get(clone->record, "words");
    copy_untracked_sources(clone);
    for (size_t i = 0; json_is_string(json_array_get(words, i)); i++)
        add_word(clone, json_string_value(json_array_get(words, i)), &request.words);
    const bool built = build_run(&request, problem);
    string_list_free(&request.words);
    return built;
}

static bool run_command(const Clone *clone, Text *problem) {
    char *log = format_string("%s/log", clone->scratch);
    char *command = clone_relocate(clone, clone->command);
    const bool succeeded = task_run(command, log, 0).exit_code == 0;
    Text output = {0};
    if (!succeeded && file_read(log, MOST_LOG_BYTES, &output)) {
        const char *error = strstr(text_string(&output), "error");
        error = error ? error : text_string(&output);
        text_printf(problem, "the build failed: %.*s", (int)strcspn(error, "\n"), error);
    }
    text_free(&output);
    free(command);
    free(log);
    return succeeded;
}

/* What one commit's build leaves must not pass for the next one's. */
bool clone_build(const Clone *clone, const char *commit, Text *problem) {
    Text words = {0};
    text_printf(&words, "checkout --quiet --force --detach %s && git -C", commit);
    command_add(&words, "%s", clone->tree);
    text_add(&words, " clean -qffdx");
    char *folder = clone_relocate(clone, clone->home);
    const bool entered = chdir(clone->scratch) == 0 && git_succeeds(clone->tree, &words) &&
                         folder_make(folder) &&
                         chdir(starts_with(folder, clone->tree) ? folder : clone->tree) == 0;
    if (!entered)
        text_add(problem, "it cannot be checked out");
    free(folder);
    text_free(&words);
    return entered && (!clone->command || run_command(clone, problem)) &&
           (!clone->record || compile(clone, problem));
}
