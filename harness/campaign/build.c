/* An object is named by a hash of all that goes into it, so it is up to date if it exists. Unlike
 * the times of files, that survives a checkout or a CI cache. */
#include "harness/campaign/build.h"

#include "harness/campaign/revision.h"
#include "harness/campaign/units.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLANG "\"${FUZZ_CC:-clang}\""
#define AFL_CLANG "\"${AFL_CC_WRAPPER:-afl-clang-fast}\""
#define SANITIZE " -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all"

enum { BUILD_FORMAT = 1, MOST_LOG_BYTES = 1 << 16 };

typedef enum { WAY_SANITIZED, WAY_AFL, WAY_COVERAGE, WAY_PLAIN, WAY_COUNT } Way;

/* Tracing comparisons would take most of the time in a move generator, so edges alone are counted.
 * Relocated counters let a coverage profile survive a crash. */
static const struct {
    const char *compiler, *compile_only;
} ways[WAY_COUNT] = {
    [WAY_SANITIZED] = {CLANG " -O1 -g" SANITIZE,
                       " -fsanitize-coverage=inline-8bit-counters,pc-table"},
    [WAY_AFL] = {"AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_IGNORE_UNKNOWN_ENVS=1 " AFL_CLANG
                 " -O1 -g" SANITIZE,
                 ""},
    [WAY_COVERAGE] = {CLANG " -O1 -fprofile-instr-generate",
                      " -fcoverage-mapping -mllvm -runtime-counter-relocation"},
    [WAY_PLAIN] = {CLANG " -O2 -g -fPIC", ""},
};

typedef struct {
    const char *name;
    Way way;
    const char *kit_object, *flags;
} Program;

static const Program programs[] = {
    {"replay", WAY_SANITIZED, "replay.o", ""},
    {"libfuzzer", WAY_SANITIZED, "libfuzzer.o", " -fsanitize=fuzzer"},
    {"afl", WAY_AFL, "afl.o", " -fsanitize=fuzzer"},
    {"coverage", WAY_COVERAGE, "replay.o", ""},
    {"plugin.so", WAY_PLAIN, NULL, " -shared"},
};

typedef struct {
    const BuildRequest *request;
    Units units;
    char *objects;   /* the folder */
    Text versions;   /* of the compilers */
    uint64_t *keys;  /* by unit: the hash of its source with all that it includes; 0 if left out */
    StringList used; /* the files in `objects` that this build needs */
    bool wanted[WAY_COUNT];
    Text *problem;
} Build;

static uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}

/* An engine's own main() would take the place of the fuzzer's. Warnings are for its own build. */
static void add_compilation(const Build *build, const Unit *unit, Text *command) {
    text_add(command, " -w -Qunused-arguments -pthread -Dmain=arb_unused_main");
    command_add(command, "-I%s/include", build->request->kit);
    units_add_arguments(&build->units, unit, command);
}

/* Shows what the compiler said, and keeps its first error for those who see nothing else. */
static bool fail(const Build *build, const char *what, const char *log_path) {
    Text log = {0};
    file_read(log_path, MOST_LOG_BYTES, &log);
    const char *error = strstr(text_string(&log), "error: ");
    text_printf(build->problem, "%s could not be built", what);
    if (!build->request->quiet)
        fputs(text_string(&log), stderr);
    else if (error)
        text_printf(build->problem, ": %.*s", (int)strcspn(error, "\n"), error);
    if (strstr(text_string(&log), "arb_plugin_entry' not defined"))
        text_add(build->problem, "; no source defines arb_plugin_entry (see docs/plugin.md)");
    text_free(&log);
    return false;
}

/* A database lists tests and tools too, and the linker tells whether the plugin needed one. */
static bool survive_failure(Build *build, size_t index, const char *log) {
    const Unit *unit = &build->units.items[index];
    if (unit->named)
        return fail(build, unit->path, log);
    if (!build->request->quiet)
        complain("%s does not compile with clang, and is left out; see %s", unit->path, log);
    build->keys[index] = 0;
    return true;
}

static char *log_of(const Build *build, size_t index) {
    return format_string("%s/%s.%zu.log", build->objects,
                         file_name_of(build->units.items[index].path), index);
}

static bool hash_unit(Build *build, size_t index) {
    Text command = {0}, content = {0};
    char *log = log_of(build, index);
    text_add(&command, CLANG " -E -frewrite-includes");
    add_compilation(build, &build->units.items[index], &command);
    text_printf(&content, "%s%s", text_string(&build->versions), command.data);
    text_add(&command, " 2>");
    command_add(&command, "%s", log);
    const bool read = task_read(command.data, &content);
    build->keys[index] = hash_bytes(content.data, content.length);
    const bool goes_on = read || survive_failure(build, index, log);
    free(log);
    text_free(&content);
    text_free(&command);
    return goes_on;
}

/* The caller frees it. */
static char *object_of(const Build *build, size_t index, Way way) {
    const uint64_t flags = hash_string(ways[way].compiler) + hash_string(ways[way].compile_only);
    return format_string("%s/%016" PRIx64 ".o", build->objects, build->keys[index] ^ flags);
}

/* An object gets its name only when it is whole. The task has ended if nothing was missing. */
static Task start_compiling(Build *build, size_t index) {
    const Unit *unit = &build->units.items[index];
    Text command = {0};
    for (Way way = 0; way < WAY_COUNT && build->keys[index]; way++) {
        char *object = object_of(build, index, way);
        string_list_add(&build->used, object);
        if (build->wanted[way] && !file_exists(object)) {
            text_printf(&command, "%s%s -c", ways[way].compiler, ways[way].compile_only);
            add_compilation(build, unit, &command);
            command_add(&command, "-o%s.part", object);
            text_add(&command, " && mv");
            command_add(&command, "%s.part", object);
            command_add(&command, "%s", object);
            text_add(&command, " || exit\n");
        }
        free(object);
    }
    if (command.length && !build->request->quiet)
        fprintf(stderr, "compiling %s\n", unit->path);
    char *log = log_of(build, index);
    const Task task = command.length ? task_start(command.data, log, 0) : (Task){0};
    free(log);
    text_free(&command);
    return task;
}

static size_t count_running(Task tasks[], size_t count) {
    size_t running = 0;
    for (size_t i = 0; i < count; i++)
        running += !task_has_ended(&tasks[i]);
    return running;
}

static bool compile_units(Build *build) {
    Task *tasks = allocate(build->units.count, sizeof *tasks);
    size_t started = 0;
    bool compiled = true;
    for (; started < build->units.count && (compiled = hash_unit(build, started)); started++) {
        while (count_running(tasks, started) >= usable_cores())
            sleep_seconds(0.01);
        tasks[started] = start_compiling(build, started);
    }
    while (count_running(tasks, started) > 0)
        sleep_seconds(0.01);
    for (size_t i = 0; i < started && compiled; i++) {
        char *log = log_of(build, i);
        compiled = tasks[i].exit_code == 0 || survive_failure(build, i, log);
        if (!build->keys[i])
            string_list_add(&build->used, log);
        free(log);
    }
    free(tasks);
    return compiled;
}

static void add_objects(const Build *build, Way way, bool named, Text *command) {
    for (size_t i = 0; i < build->units.count; i++) {
        char *object = object_of(build, i, way);
        if (build->keys[i] && build->units.items[i].named == named)
            command_add(command, "%s", object);
        free(object);
    }
}

static void add_words(const StringList *words, Text *command) {
    for (size_t i = 0; i < words->count; i++)
        command_add(command, "%s", words->items[i]);
}

/* The units that only a database lists go into an archive, from which the linker takes what it
 * needs. Without arb_plugin_entry, the targets would quietly fuzz our own engine. */
static void add_link(const Build *build, const Program *program, const char *kit, Text *command) {
    bool has_cxx = false;
    for (size_t i = 0; i < build->units.count; i++)
        has_cxx |= build->units.items[i].is_cxx;
    text_add(command, "set --");
    command_add(command, "%s/unnamed.a", build->objects);
    text_add(command, "; rm -f \"$1\"; ar qcs \"$1\"");
    add_objects(build, program->way, false, command);
    text_printf(command, " && %s%s%s -w -Qunused-arguments -Wl,--require-defined=arb_plugin_entry",
                ways[program->way].compiler, program->flags, has_cxx ? " --driver-mode=g++" : "");
    command_add(command, "-o%s/%s", build->request->folder, program->name);
    add_objects(build, program->way, true, command);
    text_add(command, " \"$1\"");
    add_words(&build->units.link_inputs, command);
    add_words(&build->units.options, command);
    if (kit)
        command_add(command, "%s", kit);
    text_printf(command, "%s -pthread -ldl -lm", kit ? " -ljansson" : "");
}

static uint64_t hash_file(const char *path) {
    Text content = {0};
    file_read(path, SIZE_MAX, &content);
    const uint64_t hash = hash_bytes(content.data, content.length);
    text_free(&content);
    return hash;
}

/* A file named by the hash of a link's inputs says that the program is of those. We cannot tell
 * which libraries -L finds, so with it every build links. */
static bool link_program(Build *build, const Program *program, const char *path) {
    char *kit = program->kit_object
                    ? format_string("%s/%s", build->request->kit, program->kit_object)
                    : NULL;
    Text command = {0};
    add_link(build, program, kit, &command);
    uint64_t key = hash_string(command.data) + (kit ? hash_file(kit) : 0);
    for (size_t i = 0; i < build->units.link_inputs.count; i++)
        key += hash_file(build->units.link_inputs.items[i]);
    char *stamp = format_string("%s/%016" PRIx64 ".linked", build->objects, key);
    char *log = format_string("%s/link.log", build->objects);
    string_list_add(&build->used, stamp);
    const bool is_fresh = file_exists(stamp) && file_exists(path) && !strstr(command.data, " '-L");
    const bool linked = is_fresh || (task_run(command.data, log, 0).exit_code == 0
                                         ? file_write(stamp, "", 0)
                                         : fail(build, program->name, log));
    free(log);
    free(stamp);
    text_free(&command);
    free(kit);
    return linked;
}

/* Programs of an older source must not outlive a build that fails or leaves them out. */
static bool link_programs(Build *build, bool compiled) {
    bool linked = compiled;
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        char *path = format_string("%s/%s", build->request->folder, programs[i].name);
        if (linked && build->wanted[programs[i].way] && (i == 0 || !build->request->replay_only))
            linked = link_program(build, &programs[i], path);
        else
            unlink(path);
        free(path);
    }
    return linked;
}

static void remove_unused(const Build *build) {
    StringList files = {0};
    folder_list(build->objects, &files);
    for (size_t i = 0; i < files.count; i++) {
        size_t used = 0;
        while (used < build->used.count && strcmp(build->used.items[used], files.items[i]) != 0)
            used++;
        if (used == build->used.count)
            unlink(files.items[i]);
    }
    string_list_free(&files);
}

static bool find_tools(Build *build) {
    const BuildRequest *request = build->request;
    char *kit_object = format_string("%s/replay.o", request->kit);
    const bool has_kit = file_exists(kit_object);
    free(kit_object);
    if (!has_kit)
        text_printf(build->problem,
                    "%s is missing; run 'make fuzz-kit' (or 'make install' again) in Arbiter's "
                    "source",
                    request->kit);
    else if (!task_read(CLANG " --version 2>/dev/null", &build->versions))
        text_add(build->problem, "clang is not on PATH: install clang, libclang-rt-dev and llvm");
    else if (!folder_make(build->objects))
        text_printf(build->problem, "%s: cannot make the folder: %s", request->folder,
                    strerror(errno));
    if (build->problem->length)
        return false;
    for (Way way = 0; way < WAY_COUNT; way++)
        build->wanted[way] = way == WAY_SANITIZED || !request->replay_only;
    build->wanted[WAY_AFL] &= task_run("command -v " AFL_CLANG, "/dev/null", 0).exit_code == 0;
    if (!build->wanted[WAY_AFL] && !request->quiet)
        complain("no afl-clang-fast, so no AFL++ target: install afl++ and build again, or run "
                 "with --fuzzers libfuzzer,rules");
    return true;
}

/* The current folder's or, outside one, that of the first source that is in one. */
static char *find_repository(const Units *units) {
    char *repository = repository_of(".");
    for (size_t i = 0; i < units->count && !repository; i++)
        repository = repository_of(units->items[i].path);
    return repository;
}

static bool write_record(const Build *build, const char *path) {
    const StringList *words = &build->request->words;
    char *directory = absolute_path("."), *repository = find_repository(&build->units);
    char *revision = repository ? revision_of_tree(repository) : NULL;
    json_t *record = json_pack("{si ss* ss* ss* s[]}", "format", BUILD_FORMAT, "directory",
                               directory, "repository", repository, "revision", revision, "words");
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(json_object_get(record, "words"), json_string(words->items[i]));
    const bool written = json_dump_file(record, path, JSON_INDENT(2)) == 0;
    if (!written)
        text_printf(build->problem, "%s: cannot write: %s", path, strerror(errno));
    json_decref(record);
    free(revision);
    free(repository);
    free(directory);
    return written;
}

bool build_run(const BuildRequest *request, Text *problem) {
    Build build = {.request = request,
                   .objects = format_string("%s/.objects", request->folder),
                   .problem = problem};
    char *record = format_string("%s/build.json", request->folder);
    bool built = false;
    if (find_tools(&build)) {
        unlink(record);
        built = units_read(&request->words, &build.units, problem);
        build.keys = allocate(build.units.count + 1, sizeof *build.keys);
        built = link_programs(&build, built && compile_units(&build));
        built = built ? write_record(&build, record) : link_programs(&build, false);
    }
    if (built)
        remove_unused(&build);
    free(record);
    free(build.keys);
    free(build.objects);
    string_list_free(&build.used);
    text_free(&build.versions);
    units_free(&build.units);
    return built;
}

json_t *build_record(const char *folder) {
    char *path = format_string("%s/build.json", folder);
    json_t *record = json_load_file(path, 0, NULL);
    free(path);
    return record;
}
