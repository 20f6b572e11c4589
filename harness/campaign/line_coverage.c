#include "harness/campaign/line_coverage.h"

#include "harness/campaign/build.h"
#include "harness/campaign/corpus.h"
#include "harness/campaign/lcov.h"
#include "harness/support/crash_report.h"
#include "harness/support/files.h"
#include "harness/support/json.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <stdlib.h>
#include <string.h>

enum { INPUTS_A_PROCESS = 512, BATCH_SECONDS = 300, CHECK_CASES = 500, CHECK_SECONDS = 30 };
enum { MOST_LINE_BYTES = 160 };

bool line_coverage_export(const char *compiled, const char *profiles, Text *lcov) {
    Text command = {0};
    text_add(&command, "set --");
    command_add(&command, "%s", profiles);
    command_add(&command, "%s/coverage", compiled);
    text_add(&command, ";");
    command_add_llvm_tool(&command, "llvm-profdata");
    text_add(&command, " merge -sparse -o \"$1/merged\" \"$1\"/*.profraw &&");
    command_add_llvm_tool(&command, "llvm-cov");
    text_add(&command, " export -format=lcov -instr-profile=\"$1/merged\" \"$2\"");
    const bool exported = task_read(command.data, lcov);
    text_free(&command);
    return exported;
}

/* With %c the counts are in the file at once, so a crash loses only the rest of its batch. */
static void begin_command(const char *profiles, Text *command) {
    text_clear(command);
    text_add(command, "cd");
    command_add(command, "%s", profiles);
    text_add(command, " && LLVM_PROFILE_FILE=%p%c.profraw exec");
}

static void run_inputs(const char *compiled, const char *folder, const char *profiles) {
    StringList inputs = {0};
    Text command = {0};
    folder_list(folder, &inputs);
    for (size_t first = 0; first < inputs.count && !interrupted(); first += INPUTS_A_PROCESS) {
        Text list = {0};
        for (size_t i = first; i < inputs.count && i < first + INPUTS_A_PROCESS; i++)
            text_add_bytes(&list, inputs.items[i], strlen(inputs.items[i]) + 1);
        char *path = format_string("%s/inputs", profiles);
        file_write(path, list.data, list.length);
        begin_command(profiles, &command);
        text_add(&command, " xargs -0");
        command_add(&command, "%s/coverage", compiled);
        text_add(&command, " --keep-going");
        command_add(&command, "%s", file_name_of(folder));
        text_add(&command, " <inputs");
        task_run(command.data, "/dev/null", BATCH_SECONDS);
        free(path);
        text_free(&list);
    }
    text_free(&command);
    string_list_free(&inputs);
}

/* The `rules` fuzzer keeps no corpus, and asks questions that the others do not. */
static void run_check(const char *compiled, const char *arbiter, const char *profiles) {
    Text adapter = {0}, command = {0};
    command_add(&adapter, "%s/coverage", compiled);
    begin_command(profiles, &command);
    command_add(&command, "%s", arbiter);
    text_printf(&command, " check --jobs 1 --seed 1 --cases %d", CHECK_CASES);
    command_add(&command, "--adapter=%s --serve", adapter.data + 1);
    task_run(command.data, "/dev/null", CHECK_SECONDS);
    text_free(&command);
    text_free(&adapter);
}

static json_t *totals_json(const CoverageTotals *totals) {
    return json_pack("{sI sI sI sI}", "lines", (json_int_t)totals->lines, "lines_reached",
                     (json_int_t)totals->lines_reached, "branches", (json_int_t)totals->branches,
                     "branches_reached", (json_int_t)totals->branches_reached);
}

static json_t *quote_line(const char *line) {
    line += strspn(line, " \t");
    const size_t length = strcspn(line, "\r\n");
    char *text =
        format_string("%.*s", length < MOST_LINE_BYTES ? (int)length : MOST_LINE_BYTES, line);
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    json_t *quoted = json_printable(text);
    free(text);
    return quoted;
}

/* Each stretch of code that never ran, with its first line as the source has it now. */
static json_t *unreached_stretches(const CoveredFile *file) {
    Text source = {0};
    file_read(file->path, SIZE_MAX, &source);
    json_t *stretches = json_array(), *open = NULL;
    const char *text = text_string(&source);
    for (size_t number = 1; number < file->end; number++) {
        const CoveredLine *line = &file->lines[number];
        if (line->is_code && line->count == 0) {
            if (!open)
                json_array_append_new(stretches,
                                      open = json_pack("{sI so}", "first", (json_int_t)number,
                                                       "text", quote_line(text)));
            json_object_set_new(open, "last", json_integer((json_int_t)number));
        } else if (line->is_code) {
            open = NULL;
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    text_free(&source);
    return stretches;
}

static bool save(Store *store, const char *subject, const json_t *record, const char *tracefile) {
    Lcov lcov = {0};
    lcov_parse(tracefile, &lcov);
    const char *root = text_of(record, *text_of(record, "repository") ? "repository" : "directory");
    json_t *note = totals_json(&lcov.totals), *figures = json_copy(note), *files = json_array();
    for (size_t i = 0; i < lcov.count; i++) {
        json_t *file = totals_json(&lcov.files[i].totals);
        json_object_set_new(file, "file", json_printable(path_below(root, lcov.files[i].path)));
        json_object_set_new(file, "unreached", unreached_stretches(&lcov.files[i]));
        json_array_append_new(files, file);
    }
    json_object_set_new(note, "revision", json_string(text_of(record, "revision")));
    json_object_set_new(note, "root", json_string(root));
    json_object_set_new(note, "files", files);
    json_object_set_new(note, "lcov", json_string(tracefile));
    json_object_set_new(figures, "subject", json_string(subject));
    lcov_free(&lcov);
    store_begin(store);
    database_change(&store->database, "cover-last-run", figures);
    store_put_note(store, subject, "", "coverage", note);
    return store_commit(store);
}

bool line_coverage_measure(Store *store, const char *subject, const char *compiled,
                           const char *arbiter) {
    char *profiles = folder_make_temporary(),
         *corpus = subject_folder(store->path, "corpus", subject);
    StringList targets = {0};
    Text lcov = {0};
    folder_list(corpus, &targets);
    for (size_t i = 0; profiles && i < targets.count; i++)
        run_inputs(compiled, targets.items[i], profiles);
    if (profiles) {
        run_check(compiled, arbiter, profiles);
        if (interrupted() || !line_coverage_export(compiled, profiles, &lcov))
            text_clear(&lcov);
        folder_remove(profiles);
    }
    json_t *record = build_record(compiled);
    const bool measured = lcov.length > 0 && save(store, subject, record, lcov.data);
    if (lcov.length == 0 && !interrupted())
        complain("no line coverage of %s: it needs llvm-cov and llvm-profdata (package llvm), and "
                 "a build that starts",
                 compiled);
    json_decref(record);
    text_free(&lcov);
    string_list_free(&targets);
    free(corpus);
    free(profiles);
    return measured;
}
