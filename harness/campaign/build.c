#include "harness/campaign/build.h"

#include "harness/campaign/objects.h"
#include "harness/campaign/revision.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/task.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUILD_FORMAT = 1 };

typedef struct {
    const char *name;
    Way way;
    const char *kit_object, *flags;
} Program;

/* `replay` comes first: linking it shows which of a database's units the others need. */
static const Program programs[] = {
    {"replay", WAY_SANITIZED, "replay.o", ""},
    {"libfuzzer", WAY_SANITIZED, "libfuzzer.o", " -fsanitize=fuzzer"},
    {"afl", WAY_AFL, "afl.o", " -fsanitize=fuzzer"},
    {"coverage", WAY_COVERAGE, "replay.o", ""},
    {"plugin.so", WAY_PLAIN, NULL, " -shared"},
};

typedef struct {
    const BuildRequest *request;
    Objects objects;
    unsigned ways; /* bits by Way */
} Build;

static void add_objects(const Objects *objects, Way way, bool named, Text *command) {
    for (size_t i = 0; i < objects->units.count; i++) {
        const Unit *unit = &objects->units.items[i];
        char *object = object_path(objects, unit, way);
        if (!unit->left_out && unit->named == named)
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
    const Objects *objects = &build->objects;
    bool has_cxx = false;
    for (size_t i = 0; i < objects->units.count; i++)
        has_cxx |= objects->units.items[i].is_cxx && !objects->units.items[i].left_out;
    text_add(command, "set --");
    command_add(command, "%s/unnamed.a", objects->folder);
    text_add(command, "; rm -f \"$1\"; ar qcs \"$1\"");
    add_objects(objects, program->way, false, command);
    text_printf(command,
                " && %s%s%s -w -Qunused-arguments -Wl,-t,-t,--require-defined=arb_plugin_entry",
                way_compiler(program->way), program->flags, has_cxx ? " --driver-mode=g++" : "");
    command_add(command, "-o%s/%s", build->request->folder, program->name);
    add_objects(objects, program->way, true, command);
    text_add(command, " \"$1\"");
    add_words(&objects->units.link_inputs, command);
    add_words(&objects->units.options, command);
    if (kit)
        command_add(command, "%s", kit);
    text_printf(command, "%s -pthread -ldl -lm >\"$1.trace\" && mv \"$1.trace\"",
                kit ? " -ljansson" : "");
}

static uint64_t hash_file(const char *path) {
    Text content = {0};
    file_read(path, SIZE_MAX, &content);
    const uint64_t hash = hash_bytes(content.data, content.length);
    text_free(&content);
    return hash;
}

static void leave_out_unlinked(Objects *objects, const char *stamp) {
    Text trace = {0};
    file_read(stamp, SIZE_MAX, &trace);
    for (size_t i = 0; i < objects->units.count; i++) {
        Unit *unit = &objects->units.items[i];
        char *object = object_path(objects, unit, programs[0].way);
        unit->left_out |= !unit->named && !strstr(text_string(&trace), file_name_of(object));
        free(object);
    }
    text_free(&trace);
}

/* The linker's list of what it read becomes a stamp, named by the hash of the link's inputs, which
 * says that the program is of those. We cannot tell what -L finds, so with it every build links. */
static bool link_program(Build *build, const Program *program) {
    Objects *objects = &build->objects;
    char *kit = program->kit_object ? path_from(objects->kit, program->kit_object) : NULL;
    char *path = path_from(build->request->folder, program->name);
    char *log = path_from(objects->folder, "link.log");
    Text command = {0};
    add_link(build, program, kit, &command);
    uint64_t key = hash_bytes(command.data, command.length) + (kit ? hash_file(kit) : 0);
    for (size_t i = 0; i < objects->units.link_inputs.count; i++)
        key += hash_file(objects->units.link_inputs.items[i]);
    string_list_printf(&objects->used, "%s/%016" PRIx64 ".linked", objects->folder, key);
    const char *stamp = objects->used.items[objects->used.count - 1];
    const bool is_fresh = file_exists(stamp) && file_exists(path) && !strstr(command.data, " '-L");
    command_add(&command, "%s", stamp);
    const bool linked = is_fresh || task_run(command.data, log, 0).exit_code == 0 ||
                        objects_fail(objects, program->name, log);
    if (linked && program == programs)
        leave_out_unlinked(objects, stamp);
    text_free(&command);
    free(log);
    free(path);
    free(kit);
    return linked;
}

static bool is_wanted(const Build *build, const Program *program) {
    return build->ways >> program->way & 1 && (program == programs || !build->request->replay_only);
}

static bool make_programs(Build *build) {
    bool made = objects_compile(&build->objects, 1u << programs[0].way) &&
                link_program(build, &programs[0]) && objects_compile(&build->objects, build->ways);
    for (size_t i = 1; i < COUNT_OF(programs) && made; i++)
        made = !is_wanted(build, &programs[i]) || link_program(build, &programs[i]);
    return made;
}

/* Programs of an older source must not outlive a build that fails or leaves them out. */
static void remove_programs(const Build *build, bool all) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        char *path = format_string("%s/%s", build->request->folder, programs[i].name);
        if (all || !is_wanted(build, &programs[i]))
            unlink(path);
        free(path);
    }
}

static bool find_tools(Build *build, Text *problem) {
    const BuildRequest *request = build->request;
    char *kit_object = format_string("%s/replay.o", request->kit);
    const bool has_kit = file_exists(kit_object);
    free(kit_object);
    if (!has_kit)
        text_printf(problem,
                    "%s is missing; run 'make fuzz-kit' (or 'make install' again) in Arbiter's "
                    "source",
                    request->kit);
    else if (!task_read(CLANG " --version 2>/dev/null", &build->objects.version))
        text_add(problem, "clang is not on PATH: install clang, libclang-rt-dev and llvm");
    else if (!folder_make(build->objects.folder))
        text_printf(problem, "%s: cannot make the folder: %s", request->folder, strerror(errno));
    if (problem->length)
        return false;
    const bool has_afl = task_run("command -v " AFL_CLANG, "/dev/null", 0).exit_code == 0;
    build->ways = request->replay_only ? 1u << WAY_SANITIZED
                                       : ((1u << WAY_COUNT) - 1) & ~((unsigned)!has_afl << WAY_AFL);
    if (!has_afl && !request->quiet)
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
    char *directory = absolute_path("."), *repository = find_repository(&build->objects.units);
    char *revision = repository ? revision_of_tree(repository) : NULL;
    json_t *record = json_pack("{si ss* ss* ss* s[]}", "format", BUILD_FORMAT, "directory",
                               directory, "repository", repository, "revision", revision, "words");
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(json_object_get(record, "words"), json_string(words->items[i]));
    const bool written = json_dump_file(record, path, JSON_INDENT(2)) == 0;
    if (!written)
        text_printf(build->objects.problem, "%s: cannot write: %s", path, strerror(errno));
    json_decref(record);
    free(revision);
    free(repository);
    free(directory);
    return written;
}

bool build_run(const BuildRequest *request, Text *problem) {
    Build build = {.request = request,
                   .objects = {request->kit, request->quiet, problem,
                               .folder = format_string("%s/.objects", request->folder)}};
    char *record = format_string("%s/build.json", request->folder);
    bool built = false;
    if (find_tools(&build, problem)) {
        unlink(record);
        built = units_read(&request->words, &build.objects.units, problem) &&
                make_programs(&build) && write_record(&build, record);
        remove_programs(&build, !built);
    }
    if (built)
        objects_remove_unused(&build.objects);
    free(record);
    objects_free(&build.objects);
    return built;
}

json_t *build_record(const char *folder) {
    char *path = format_string("%s/build.json", folder);
    json_t *record = json_load_file(path, 0, NULL);
    free(path);
    return record;
}
