#include "harness/campaign/objects.h"

#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SANITIZE " -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all"

enum { MOST_LOG_BYTES = 1 << 16 };

/* Tracing comparisons would take most of the time in a move generator, so edges alone are counted.
 * Relocated counters let a coverage profile survive a crash. */
static const struct {
    const char *compiler, *compile_only;
} ways[WAY_COUNT] = {
    [WAY_SANITIZED] = {CLANG " -O2 -g" SANITIZE,
                       " -fsanitize-coverage=inline-8bit-counters,pc-table"},
    [WAY_AFL] = {"AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_IGNORE_UNKNOWN_ENVS=1 " AFL_CLANG
                 " -O2 -g" SANITIZE,
                 ""},
    [WAY_COVERAGE] = {CLANG " -O1 -fprofile-instr-generate",
                      " -fcoverage-mapping -mllvm -runtime-counter-relocation"},
    [WAY_PLAIN] = {CLANG " -O2 -g -fPIC", ""},
};

const char *way_compiler(Way way) {
    return ways[way].compiler;
}

/* An engine's own main() would take the place of the fuzzer's. Warnings are for its own build. */
static void add_compilation(const Objects *objects, const Unit *unit, Text *command) {
    text_add(command, " -w -Qunused-arguments -pthread -Dmain=arb_unused_main");
    command_add(command, "-isystem%s/include", objects->kit);
    units_add_arguments(&objects->units, unit, command);
}

bool objects_fail(const Objects *objects, const char *what, const char *log_path) {
    Text log = {0};
    file_read(log_path, MOST_LOG_BYTES, &log);
    const char *error = strstr(text_string(&log), "error: ");
    text_printf(objects->problem, "%s could not be built", what);
    if (!objects->quiet)
        fputs(text_string(&log), stderr);
    else if (error)
        text_printf(objects->problem, ": %.*s", (int)strcspn(error, "\n"), error);
    if (strstr(text_string(&log), "arb_plugin_entry' not defined"))
        text_add(objects->problem, "; no source defines arb_plugin_entry (see docs/plugin.md)");
    text_free(&log);
    return false;
}

static char *log_of(const Objects *objects, const Unit *unit) {
    return format_string("%s/%s.%td.log", objects->folder, file_name_of(unit->path),
                         unit - objects->units.items);
}

static bool survive_failure(Objects *objects, Unit *unit) {
    char *log = log_of(objects, unit);
    if (unit->named)
        objects_fail(objects, unit->path, log);
    else if (!objects->quiet)
        complain("%s does not compile with clang, and is left out; see %s", unit->path, log);
    string_list_add(&objects->used, log);
    unit->left_out = true;
    free(log);
    return !unit->named;
}

/* With its includes written in, a source is all that the compiler will read. */
static bool hash_unit(Objects *objects, Unit *unit) {
    Text command = {0}, content = {0};
    char *log = log_of(objects, unit);
    text_add(&command, CLANG " -E -frewrite-includes");
    add_compilation(objects, unit, &command);
    text_printf(&content, "%s%s", text_string(&objects->version), command.data);
    text_add(&command, " 2>");
    command_add(&command, "%s", log);
    const bool read = task_read(command.data, &content);
    unit->hash = hash_bytes(content.data, content.length);
    free(log);
    text_free(&content);
    text_free(&command);
    return read || survive_failure(objects, unit);
}

char *object_path(const Objects *objects, const Unit *unit, Way way) {
    char *recipe =
        format_string("%" PRIx64 "%s%s", unit->hash, ways[way].compiler, ways[way].compile_only);
    char *path =
        format_string("%s/%016" PRIx64 ".o", objects->folder, hash_bytes(recipe, strlen(recipe)));
    free(recipe);
    return path;
}

/* An object gets its name only when it is whole. */
static void add_command(const Objects *objects, const Unit *unit, Way way, const char *object,
                        Text *script) {
    text_printf(script, "%s%s -c", ways[way].compiler, ways[way].compile_only);
    add_compilation(objects, unit, script);
    command_add(script, "-o%s.part", object);
    text_add(script, " && mv");
    command_add(script, "%s.part", object);
    command_add(script, "%s", object);
    text_add(script, " || exit\n");
}

/* The task has ended if nothing was missing. */
static Task start_compiling(Objects *objects, Unit *unit, unsigned wanted) {
    Text script = {0};
    for (Way way = 0; way < WAY_COUNT && !unit->left_out; way++) {
        char *object = object_path(objects, unit, way);
        string_list_add(&objects->used, object);
        if (wanted >> way & 1 && !file_exists(object))
            add_command(objects, unit, way, object, &script);
        free(object);
    }
    if (script.length && !objects->quiet && !unit->announced)
        fprintf(stderr, "compiling %s\n", unit->path);
    unit->announced |= script.length > 0;
    char *log = log_of(objects, unit);
    const Task task = script.length ? task_start(script.data, log, 0) : (Task){0};
    free(log);
    text_free(&script);
    return task;
}

static void await_fewer(Task tasks[], size_t count, size_t limit) {
    for (;; sleep_seconds(0.01)) {
        size_t running = 0;
        for (size_t i = 0; i < count; i++)
            running += !task_has_ended(&tasks[i]);
        if (running < limit)
            return;
    }
}

bool objects_compile(Objects *objects, unsigned wanted) {
    Unit *units = objects->units.items;
    Task *tasks = allocate(objects->units.count, sizeof *tasks);
    size_t started = 0;
    bool compiled = true;
    for (; started < objects->units.count && compiled; started++) {
        compiled = units[started].hash || hash_unit(objects, &units[started]);
        await_fewer(tasks, started, usable_cores());
        tasks[started] = start_compiling(objects, &units[started], wanted);
    }
    await_fewer(tasks, started, 1);
    for (size_t i = 0; i < started && compiled; i++)
        compiled = tasks[i].exit_code == 0 || survive_failure(objects, &units[i]);
    free(tasks);
    return compiled;
}

void objects_remove_unused(const Objects *objects) {
    StringList files = {0};
    folder_list(objects->folder, &files);
    for (size_t i = 0; i < files.count; i++) {
        size_t used = 0;
        while (used < objects->used.count && strcmp(objects->used.items[used], files.items[i]) != 0)
            used++;
        if (used == objects->used.count)
            unlink(files.items[i]);
    }
    string_list_free(&files);
}

void objects_free(Objects *objects) {
    free(objects->folder);
    string_list_free(&objects->used);
    text_free(&objects->version);
    units_free(&objects->units);
}
