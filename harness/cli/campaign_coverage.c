/* `arbiter campaign coverage`, and the coverage files that other parts write beside their reports.
 */
#include "harness/campaign/build.h"
#include "harness/campaign/line_coverage.h"
#include "harness/cli/campaign.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "reports/line_coverage.h"

#include <stdlib.h>
#include <string.h>

static bool write_files(const CoverageFiles *files, const json_t *row) {
    const json_t *note = json_object_get(row, "note");
    const char *lcov = text_of(note, "lcov");
    bool written = !files->lcov || output_write(files->lcov, lcov, strlen(lcov));
    if (files->cobertura) {
        Text xml = {0};
        report_cobertura(lcov, text_of(note, "root"), real_of(row, "at"), &xml);
        written &= output_write(files->cobertura, xml.data, xml.length);
        text_free(&xml);
    }
    return written;
}

static json_t *notes_of_coverage(Store *store, const char *subject) {
    json_t *rows = store_notes(store, subject, "coverage");
    if (json_array_size(rows) == 0)
        complain("%s has no line coverage; a run measures it with --compiled, on what 'arbiter "
                 "campaign build' made",
                 store->path);
    return rows;
}

bool coverage_files_write(const CoverageFiles *files, Store *store) {
    if (!files->lcov && !files->cobertura)
        return true;
    json_t *rows = notes_of_coverage(store, NULL);
    const bool written = json_array_size(rows) > 0 && write_files(files, json_array_get(rows, 0));
    json_decref(rows);
    return written;
}

/* Of the named subject, or else the one that ran last. */
static bool measure_again(Store *store, const char *name, const char *folder) {
    json_t *record = build_record(folder), *rows = store_notes(store, name, "origin");
    char *program = campaign_program(), *compiled = absolute_path(folder);
    if (!record)
        complain("%s has no build.json; 'arbiter campaign build' makes it", folder);
    else if (json_array_size(rows) == 0)
        complain("%s: no such subject has run here", store->path);
    catch_interrupts();
    const bool measured = record && json_array_size(rows) > 0 &&
                          line_coverage_measure(store, text_of(json_array_get(rows, 0), "subject"),
                                                compiled, program);
    free(compiled);
    free(program);
    json_decref(rows);
    json_decref(record);
    return measured;
}

static bool show(Store *store, const char *name, const CoverageFiles *files) {
    json_t *rows = notes_of_coverage(store, name);
    const json_t *row = json_array_get(rows, 0);
    bool shown = row && write_files(files, row);
    if (shown && !is_standard_output(files->lcov) && !is_standard_output(files->cobertura)) {
        Text text = {0};
        report_line_coverage(json_object_get(row, "note"), &text);
        shown = output_write("-", text.data, text.length);
        text_free(&text);
    }
    json_decref(rows);
    return shown;
}

ExitCode campaign_command_coverage(int argc, char **argv) {
    CoverageFiles files = {0};
    const char *name = NULL, *compiled = NULL;
    const Option options[] = {
        COVERAGE_OPTIONS(files),
        {"compiled", "DIR", "first measure the corpus again, on this build", .text = &compiled},
        SUBJECT_NAME_OPTION(name)};
    const Syntax syntax = {
        "campaign coverage STORE [OPTION...]\n\n"
        "The lines and branches of a compiled subject that the campaign reaches,\n"
        "and the lines that it has never reached.",
        options, COUNT_OF(options), 1};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    Store *store = store_open(operands.words[0], compiled && store_exists(operands.words[0]));
    const bool shown =
        store && (!compiled || measure_again(store, name, compiled)) && show(store, name, &files);
    store_close(store);
    return shown ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}
