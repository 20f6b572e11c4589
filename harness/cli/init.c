/* arbiter init */
#include "harness/cli/project.h"
#include "harness/cli/project_build.h"
#include "harness/cli/survey.h"
#include "harness/support/assets.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEMPLATES "ci/examples/init/"
#define NO_REPOSITORY "OWNER/arbiter"

static const char *const subject_names[] = {"engine",  "uci",    "xboard", "script",
                                            "adapter", "plugin", "library"};
static const char *const workflows[] = {"arbiter.yml", "arbiter-nightly.yml"};

typedef struct {
    const char *subjects[COUNT_OF(subject_names)];
    const char *build, *baseline, *repository;
    const char *plugin; /* the file to fill in, or NULL */
    Survey survey;
    bool has_subject, has_failed;
} Request;

/* Mode "x" fails on anything that is there, even a link that leads nowhere. */
static bool create(const char *path, const char *text) {
    char *folder = format_string("./%.*s", (int)(file_name_of(path) - path), path);
    FILE *file = folder_make(folder) ? fopen(path, "wx") : NULL;
    free(folder);
    if (!file)
        return false;
    const bool is_written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && is_written)
        return true;
    const int cause = errno;
    remove(path);
    errno = cause;
    return false;
}

/* Writes the template, with `value` in place of every `mark`. */
static void put(Request *request, const char *path, const char *template, const char *mark,
                const char *value) {
    char *asset = format_string(TEMPLATES "%s", template);
    const char *rest = asset_text(asset);
    Text text = {0};
    for (const char *found; mark && (found = strstr(rest, mark)); rest = found + strlen(mark))
        text_printf(&text, "%.*s%s", (int)(found - rest), rest, value);
    text_add(&text, rest);
    if (create(path, text.data)) {
        printf("wrote %s\n", path);
    } else if (errno == EEXIST) {
        printf("kept  %s, which was there already\n", path);
    } else {
        complain("%s: cannot write: %s", path, strerror(errno));
        request->has_failed = true;
    }
    text_free(&text);
    free(asset);
}

/* Breaks it at spaces, which is how the reader joins it again. */
static void add_setting(Text *lines, const char *name, const char *value) {
    enum { WIDTH = 80 };
    text_printf(lines, "%s = ", name);
    for (size_t column = 0; *value; value++, column++) {
        const bool breaks = column > WIDTH && *value == ' ' && value[-1] != ' ' &&
                            !strchr(" #;[", value[1]) &&
                            (value[1] == '-' || value[1 + strcspn(value + 1, " =")] != '=');
        text_printf(lines, breaks ? "\n   %c" : "%c", *value);
        column = breaks ? 0 : column;
    }
    text_add(lines, "\n");
}

static void add_sources(const Request *request, Text *lines) {
    Text words = {0};
    text_add(&words, request->plugin ? request->plugin : "");
    for (size_t i = 0; i < request->survey.words.count; i++) {
        const char *word = request->survey.words.items[i];
        text_add(&words, words.length ? " " : "");
        if (strpbrk(word, " \t'\"\\"))
            text_add_shell_word(&words, word);
        else
            text_add(&words, word);
    }
    text_add(lines, "# What clang compiles, with sanitizers: sources, patterns, options, or a\n"
                    "# compile_commands.json.\n");
    add_setting(lines, "sources", text_string(&words));
    text_free(&words);
}

static void put_settings(Request *request) {
    Text lines = {0};
    for (size_t i = 0; i < COUNT_OF(subject_names); i++)
        if (request->subjects[i])
            add_setting(&lines, subject_names[i], request->subjects[i]);
    if (request->survey.words.count)
        add_sources(request, &lines);
    else if (!request->has_subject)
        text_add(&lines, "# engine = ./my-engine\n");
    text_add(&lines, "# A command that runs first.\n");
    add_setting(&lines, request->build ? "build" : "# build",
                request->build ? request->build : "make");
    text_add(&lines, "# Findings to accept, as `arbiter check --json` wrote them.\n");
    add_setting(&lines, request->baseline ? "baseline" : "# baseline",
                request->baseline ? request->baseline : "known.json");
    put(request, SETTINGS_FILE, SETTINGS_FILE, "@SUBJECT@\n", lines.data);
    text_free(&lines);
}

static void print_next_steps(const Request *request) {
    puts("\nNext:");
    if (request->plugin)
        printf("- Fill in load, moves and play in %s, and look over 'sources' in " SETTINGS_FILE
               ".\n",
               request->plugin);
    else if (!request->has_subject && request->survey.words.count == 0)
        puts("- Name your engine or library under [subject] in " SETTINGS_FILE ".");
    if (strcmp(request->repository, NO_REPOSITORY) == 0)
        puts("- In the workflows, replace " NO_REPOSITORY " with the repository that you have "
             "Arbiter from.");
    puts("- Run 'arbiter check', and then 'arbiter campaign run'.");
}

static bool is_sound(Request *request) {
    static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                          "0123456789._-/";
    size_t subjects = request->survey.words.count > 0;
    for (size_t i = 0; i < COUNT_OF(subject_names); i++)
        subjects += request->subjects[i] != NULL;
    request->has_subject = subjects > 0;
    if (subjects > 1)
        complain("give sources or one subject such as --engine, but only one of them");
    else if (request->repository[strspn(request->repository, name_characters)] ||
             !strchr(request->repository, '/'))
        complain("--action-from takes OWNER/NAME, not '%s'", request->repository);
    else
        return true;
    return false;
}

/* Settings that are there already name their own sources, so they get no plugin. */
static void set_up(Request *request) {
    if (!request->has_subject || request->survey.words.count)
        survey_sources(&request->survey);
    if (request->survey.words.count == 0 && !request->build)
        request->build = survey_build_command();
    if (request->survey.words.count && !request->survey.has_plugin && !file_exists(SETTINGS_FILE))
        request->plugin =
            request->survey.is_cxx ? "conformance/plugin.cpp" : "conformance/plugin.c";
    put_settings(request);
    if (request->plugin)
        put(request, request->plugin, "plugin.c", NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(workflows); i++) {
        char *path = format_string(".github/workflows/%s", workflows[i]);
        put(request, path, workflows[i], NO_REPOSITORY, request->repository);
        free(path);
    }
}

ExitCode command_init(int argc, char **argv) {
    Request request = {.repository = NO_REPOSITORY};
    const Option options[] = {
        {"engine", "CMD", "an engine that speaks UCI or xboard", .text = &request.subjects[0]},
        {"uci", "CMD", "one that speaks UCI", .text = &request.subjects[1]},
        {"xboard", "CMD", "one that speaks xboard", .text = &request.subjects[2]},
        {"script", "CMD", "a perftree script", .text = &request.subjects[3]},
        {"adapter", "CMD", "a library behind an adapter", .text = &request.subjects[4]},
        {"plugin", "LIB", "a plugin that you build yourself", .text = &request.subjects[5]},
        {"library", "NAME", "a library that Arbiter has an adapter for",
         .text = &request.subjects[6]},
        {"build", "CMD", "the command that builds it (by the build files here)",
         .text = &request.build},
        {"baseline", "F", "accept the findings of this JSON report", .text = &request.baseline},
        {"action-from", "REPO", "the GitHub repository that has Arbiter, as OWNER/NAME",
         .text = &request.repository},
    };
    const Syntax syntax = {
        "init [SUBJECT] [OPTION...] [-- SOURCE... COMPILER OPTION...]\n\n"
        "Writes " SETTINGS_FILE
        ", GitHub workflows for pull requests and nights and, for C or C++\n"
        "sources, a plugin to fill in. Without a subject it looks for sources. It overwrites\n"
        "nothing.",
        options, COUNT_OF(options), SIZE_MAX};
    Operands operands;
    if (!options_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    for (size_t i = 0; i < operands.count; i++)
        string_list_add(&request.survey.words, operands.words[i]);
    request.has_failed = !is_sound(&request) || !project_make_folder();
    if (!request.has_failed)
        set_up(&request);
    if (!request.has_failed)
        print_next_steps(&request);
    string_list_free(&request.survey.words);
    return request.has_failed ? EXIT_BAD_INPUT : EXIT_CONFORMS;
}
