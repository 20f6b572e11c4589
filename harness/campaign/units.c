#include "harness/campaign/units.h"

#include "harness/campaign/database.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/task.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Each list has a space before and after every word. */
static const char c_extensions[] = " .c .S .s ", cxx_extensions[] = " .cc .cpp .cxx .c++ .C ";
static const char link_extensions[] = " .o .a .so ";
static const char path_options[] = " -I -isystem -iquote -idirafter -include -imacros ";
static const char value_options[] = " -D -U -x -o -L -l -MF -MT -MQ -Xclang -Xlinker -mllvm ";

/* A database's flags are often another compiler's. We keep those that change what the code means;
 * its warnings, optimisation and outputs are no use here. */
static const char *const kept_prefixes[] = {"-D",
                                            "-U",
                                            "-std=",
                                            "-march=",
                                            "-msse",
                                            "-mssse",
                                            "-mavx",
                                            "-mbmi",
                                            "-mpopcnt",
                                            "-mlzcnt",
                                            "-mfma",
                                            "-fwrapv",
                                            "-fcommon",
                                            "-fno-rtti",
                                            "-fsigned-char",
                                            "-funsigned-char",
                                            "-fconstexpr-steps",
                                            "-fconstexpr-depth",
                                            "-fms-extensions",
                                            "-fno-exceptions",
                                            "-fno-strict-aliasing"};

static bool is_among(const char *word, const char *list) {
    char *spaced = format_string(" %s ", word);
    const bool found = strstr(list, spaced);
    free(spaced);
    return found;
}

static bool has_extension(const char *path, const char *list) {
    const char *dot = strrchr(file_name_of(path), '.');
    return path[0] != '-' && dot && is_among(dot, list);
}

bool is_source_file(const char *path) {
    return has_extension(path, c_extensions) || has_extension(path, cxx_extensions);
}

bool is_compilation_database(const char *path) {
    return has_extension(path, " .json ");
}

static bool takes_value(const char *option) {
    return is_among(option, path_options) || is_among(option, value_options);
}

/* The unit of that source, which is new if there was none. Takes over `path`. */
static Unit *unit_of(Units *units, char *path) {
    for (Unit *unit = units->items; unit && unit < units->items + units->count; unit++) {
        if (strcmp(unit->path, path) == 0) {
            free(path);
            return unit;
        }
    }
    units->items = grow(units->items, &units->capacity, units->count + 1, sizeof *units->items);
    units->items[units->count] =
        (Unit){.path = path, .is_cxx = has_extension(path, cxx_extensions)};
    return &units->items[units->count++];
}

void split_command(const char *command, StringList *words) {
    Text word = {0};
    while (*(command += strspn(command, " \t\n"))) {
        text_clear(&word);
        for (char quote = 0; *command && (quote || !strchr(" \t\n", *command)); command++) {
            if (quote ? *command == quote : *command == '"' || *command == '\'') {
                quote = (char)(quote ? 0 : *command);
                continue;
            }
            command += *command == '\\' && quote != '\'' && command[1];
            text_add_bytes(&word, command, 1);
        }
        string_list_add(words, text_string(&word));
    }
    text_free(&word);
}

static void keep_flag(const char *folder, const char *flag, Text *flags) {
    for (const char *option = path_options + 1; *option; option = strchr(option, ' ') + 1) {
        const int length = (int)strcspn(option, " ");
        if (strncmp(flag, option, (size_t)length) == 0) {
            char *path = path_from(folder, flag + length);
            command_add(flags, "%.*s%s", length, option, file_exists(path) ? path : flag + length);
            free(path);
        }
    }
    /* Assertions find faults, so they stay on even if the database is of a release build. */
    for (size_t i = 0; i < COUNT_OF(kept_prefixes); i++)
        if (starts_with(flag, kept_prefixes[i]) && !starts_with(flag, "-DNDEBUG"))
            command_add(flags, "%s", flag);
}

static void read_entry(const json_t *entry, const char *folder, Unit *unit) {
    StringList words = {0};
    const json_t *arguments = json_object_get(entry, "arguments");
    for (size_t i = 0; json_is_string(json_array_get(arguments, i)); i++)
        string_list_add(&words, json_string_value(json_array_get(arguments, i)));
    split_command(arguments ? "" : text_of(entry, "command"), &words);
    Text flags = {0};
    unit->is_cxx |= words.count > 0 && strstr(file_name_of(words.items[0]), "++");
    for (size_t i = 1; i < words.count; i++) {
        const bool has_value = takes_value(words.items[i]) && i + 1 < words.count;
        char *flag = format_string("%s%s", words.items[i], has_value ? words.items[i + 1] : "");
        keep_flag(folder, flag, &flags);
        free(flag);
        i += has_value;
    }
    unit->flags = text_take(&flags);
    string_list_free(&words);
}

static bool read_database(const char *path, Units *units, Text *problem) {
    json_error_t error;
    json_t *entries = json_load_file(path, 0, &error);
    char *home = format_string("./%.*s", (int)(file_name_of(path) - path), path);
    size_t sources = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (!is_source_file(text_of(entry, "file")))
            continue;
        char *folder = path_from(path[0] == '/' ? home + 2 : home, text_of(entry, "directory"));
        Unit *unit = unit_of(units, path_from(folder, text_of(entry, "file")));
        if (!unit->flags)
            read_entry(entry, folder, unit);
        sources++;
        free(folder);
    }
    if (!entries && error.line > 0)
        text_printf(problem, "%s:%d: %s", path, error.line, error.text);
    else if (!entries)
        text_add(problem, error.text);
    else if (sources == 0)
        text_printf(problem, "%s: lists no C or C++ source; is it a compile_commands.json?", path);
    json_decref(entries);
    free(home);
    return sources > 0;
}

static bool read_sources(const char *pattern, bool as_cxx, Units *units, Text *problem) {
    glob_t found = {0};
    const bool is_plain = file_exists(pattern);
    const bool matches = is_plain || glob(pattern, 0, NULL, &found) == 0;
    for (size_t i = 0; i < (is_plain ? 1 : found.gl_pathc); i++) {
        Unit *unit = unit_of(units, absolute_path(is_plain ? pattern : found.gl_pathv[i]));
        unit->named = true;
        unit->is_cxx |= as_cxx;
    }
    if (!matches)
        text_printf(problem, "%s: no such file", pattern);
    if (!is_plain)
        globfree(&found);
    return matches;
}

/* A plugin that the database does not list needs the includes and macros of the code it calls. */
static void lend_flags(Units *units) {
    const Unit *lenders[2] = {NULL, NULL}; /* by is_cxx */
    for (size_t i = units->count; i--;)
        if (units->items[i].flags)
            lenders[units->items[i].is_cxx] = &units->items[i];
    for (size_t i = 0; i < units->count; i++) {
        Unit *unit = &units->items[i];
        if (!unit->flags)
            unit->flags = copy_string(lenders[unit->is_cxx] ? lenders[unit->is_cxx]->flags : "");
    }
}

bool units_read(const StringList *words, Units *units, Text *problem) {
    bool read = true, as_cxx = false;
    for (size_t i = 0; i < words->count && read; i++) {
        const char *word = words->items[i];
        const char *value = takes_value(word) && i + 1 < words->count ? words->items[++i] : NULL;
        if (starts_with(word, "-x")) {
            as_cxx = strcmp(value ? value : word + 2, "c++") == 0;
        } else if (is_compilation_database(word)) {
            read = read_database(word, units, problem);
        } else if (is_source_file(word) || (as_cxx && word[0] != '-')) {
            read = read_sources(word, as_cxx, units, problem);
        } else {
            const bool is_input = has_extension(word, link_extensions);
            string_list_add(is_input ? &units->link_inputs : &units->options, word);
            if (value)
                string_list_add(&units->options, value);
        }
    }
    if (read && units->count == 0)
        text_add(problem, "name the plugin's C or C++ sources, or a compile_commands.json");
    lend_flags(units);
    return read && units->count > 0;
}

void units_add_arguments(const Units *units, const Unit *unit, Text *command) {
    text_add(command, unit->flags);
    for (size_t i = 0; i < units->options.count; i++) {
        const char *option = units->options.items[i];
        if (!starts_with(option, "-std=") || (strstr(option, "++") != NULL) == unit->is_cxx)
            command_add(command, "%s", option);
    }
    text_add(command, unit->is_cxx ? " -x c++" : "");
    command_add(command, "%s", unit->path);
}

void units_free(Units *units) {
    for (size_t i = 0; i < units->count; i++) {
        free(units->items[i].path);
        free(units->items[i].flags);
    }
    free(units->items);
    string_list_free(&units->options);
    string_list_free(&units->link_inputs);
}
