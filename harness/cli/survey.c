#include "harness/cli/survey.h"

#include "harness/campaign/units.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char *const databases[] = {"compile_commands.json", "build/compile_commands.json"};
static const char *const source_folders[] = {"src/", "source/", "Source/", "lib/", ""};
static const char *const source_patterns[] = {"*.c", "*.cpp", "*.cc", "*.cxx"};
static const char *const header_folders[] = {"include", "src", "source", "Source"};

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

static void add_patterns(const char *folder, StringList *words) {
    for (size_t i = 0; i < COUNT_OF(source_patterns); i++) {
        char *pattern = format_string("%s%s", folder, source_patterns[i]);
        if (matches(pattern))
            string_list_add(words, pattern);
        free(pattern);
    }
}

/* A library may be headers alone. */
static void guess_words(Survey *survey) {
    StringList *words = &survey->words;
    for (size_t i = 0; i < COUNT_OF(databases) && words->count == 0; i++)
        if (file_exists(databases[i]))
            string_list_add(words, databases[i]);
    for (size_t i = 0; i < COUNT_OF(source_folders) && words->count == 0; i++)
        add_patterns(source_folders[i], words);
    survey->is_cxx = matches("*.hpp") || matches("include/*.hpp") || matches("src/*.hpp");
    if (words->count == 0 && !survey->is_cxx && !matches("include/*.h"))
        return;
    for (size_t i = 0; i < COUNT_OF(header_folders); i++)
        if (file_exists(header_folders[i]))
            string_list_printf(words, "-I%s", header_folders[i]);
    string_list_add(words, "-I.");
}

void survey_sources(Survey *survey) {
    if (survey->words.count == 0)
        guess_words(survey);
    Units units = {0};
    Text problem = {0};
    units_read(&survey->words, &units, &problem);
    for (size_t i = 0; i < units.count; i++) {
        survey->is_cxx |= units.items[i].is_cxx;
        survey->has_plugin |= defines_plugin(units.items[i].path);
    }
    text_free(&problem);
    units_free(&units);
}
