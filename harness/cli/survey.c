#include "harness/cli/survey.h"

#include "harness/campaign/units.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS_BELOW = 2 };

static const char *const databases[] = {"compile_commands.json", "build/compile_commands.json"};
static const char *const source_folders[] = {"src/", "source/", "Source/", "lib/", ""};
static const char *const source_patterns[] = {"*.c", "*.cpp", "*.cc", "*.cxx"};

static const struct {
    const char *file, *command;
} builders[] = {
    {"Makefile", "make"},
    {"makefile", "make"},
    {"src/Makefile", "make -C src"},
    {"src/makefile", "make -C src"},
    {"CMakeLists.txt", "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build build"},
    {"Cargo.toml", "cargo build --release"},
    {"go.mod", "go build"},
};

const char *survey_build_command(void) {
    for (size_t i = 0; i < COUNT_OF(builders); i++)
        if (file_exists(builders[i].file))
            return builders[i].command;
    return NULL;
}

static bool file_holds(const char *path, const char *part) {
    Text content = {0};
    const bool holds = file_read(path, SIZE_MAX, &content) && strstr(text_string(&content), part);
    text_free(&content);
    return holds;
}

bool defines_plugin(const char *path) {
    return is_source_file(path) && file_holds(path, "arb_plugin_entry");
}

static bool matches(const char *pattern) {
    glob_t found = {0};
    const bool has_match = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return has_match;
}

static bool is_included(const char *path, const glob_t *sources) {
    char *plain = format_string("#include \"%s\"", file_name_of(path));
    bool is_found = false;
    for (size_t i = 0; i < sources->gl_pathc && !is_found; i++)
        is_found = file_holds(sources->gl_pathv[i], plain);
    free(plain);
    return is_found;
}

/* A source that another includes must not be compiled again, so then the rest are named. */
static void add_pattern(const char *pattern, StringList *words) {
    glob_t found = {0};
    StringList own = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!is_included(found.gl_pathv[i], &found))
            string_list_add(&own, found.gl_pathv[i]);
    if (own.count > 0 && own.count == found.gl_pathc)
        string_list_add(words, pattern);
    for (size_t i = 0; i < own.count && own.count < found.gl_pathc; i++)
        string_list_add(words, own.items[i]);
    string_list_free(&own);
    globfree(&found);
}

static bool is_for_tests(const char *folder) {
    return starts_with(file_name_of(folder), "test") || starts_with(file_name_of(folder), "bench");
}

/* `folder` is "" or ends with a slash. The project's top holds too much else to look below it. */
static void add_folder(const char *folder, unsigned levels, StringList *words) {
    for (size_t i = 0; i < COUNT_OF(source_patterns); i++) {
        char *pattern = format_string("%s%s", folder, source_patterns[i]);
        add_pattern(pattern, words);
        free(pattern);
    }
    StringList below = {0};
    char *path = format_string("%.*s", *folder ? (int)strlen(folder) - 1 : 0, folder);
    if (*folder && levels > 0)
        folder_list(path, &below);
    for (size_t i = 0; i < below.count; i++) {
        char *next = format_string("%s/", below.items[i]);
        if (!is_for_tests(below.items[i]))
            add_folder(next, levels - 1, words);
        free(next);
    }
    free(path);
    string_list_free(&below);
}

/* A library may be headers alone. With -I, an engine's own time.h would hide the system's. */
static void guess_words(Survey *survey) {
    StringList *words = &survey->words;
    for (size_t i = 0; i < COUNT_OF(databases) && words->count == 0; i++)
        if (file_exists(databases[i]))
            string_list_add(words, databases[i]);
    const char *folder = "";
    for (size_t i = 0; i < COUNT_OF(source_folders) && words->count == 0; i++)
        add_folder(folder = source_folders[i], LEVELS_BELOW, words);
    survey->is_cxx = matches("*.hpp") || matches("include/*.hpp") || matches("src/*.hpp");
    if (words->count == 0 && !survey->is_cxx && !matches("include/*.h"))
        return;
    if (file_exists("include"))
        string_list_add(words, "-Iinclude");
    string_list_add(words, "-iquote");
    string_list_add(words, *folder ? folder : file_exists("src") ? "src/" : ".");
}

/* Without one, clang may choose a standard that is too old. */
static const char *cxx_standard(void) {
    static const char *const files[] = {"Makefile",     "makefile",       "src/Makefile",
                                        "src/makefile", "CMakeLists.txt", "meson.build"};
    static const char *const signs[] = {"++2", "cxx_std_2", "CXX_STANDARD 2"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t j = 0; j < COUNT_OF(signs); j++)
            if (file_holds(files[i], signs[j]))
                return "-std=gnu++20";
    return "-std=gnu++17";
}

void survey_sources(Survey *survey) {
    const bool guesses = survey->words.count == 0;
    if (guesses)
        guess_words(survey);
    Units units = {0};
    Text problem = {0};
    units_read(&survey->words, &units, &problem);
    for (size_t i = 0; i < units.count; i++) {
        survey->is_cxx |= units.items[i].is_cxx;
        survey->has_plugin |= defines_plugin(units.items[i].path);
    }
    if (guesses && survey->is_cxx && !is_compilation_database(survey->words.items[0]))
        string_list_add(&survey->words, cxx_standard());
    text_free(&problem);
    units_free(&units);
}
