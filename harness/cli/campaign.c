#include "harness/cli/campaign.h"

#include "harness/campaign/build.h"
#include "harness/campaign/summary.h"
#include "harness/campaign/units.h"
#include "harness/cli/outputs.h"
#include "harness/cli/project.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/platform.h"
#include "harness/support/system.h"
#include "reports/campaign_text.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool campaign_parse(const Syntax *syntax, int argc, char **argv, Operands *operands) {
    if (!project_parse(syntax, argc, argv, operands))
        return false;
    if (operands->count > 0 && operands->words[0][0])
        return true;
    complain("name the store's folder; see 'arbiter %s --help'", argv[0]);
    return false;
}

char *campaign_program(void) {
    const char *own = platform_own_program();
    return own ? absolute_path(own) : copy_string("arbiter");
}

static Baseline *load_baseline(const char *path) {
    Baseline *baseline = allocate(1, sizeof *baseline);
    Text cause = {0}, problem = {0};
    uint64_t line;
    if (!baseline_load(path, baseline, &cause, &line)) {
        add_remark(&problem, path, line, text_string(&cause));
        complain("%s", text_string(&problem));
        outcome_close(&(Outcome){.baseline = baseline});
        baseline = NULL;
    }
    text_free(&cause);
    text_free(&problem);
    return baseline;
}

void outcome_close(Outcome *outcome) {
    if (outcome->baseline)
        baseline_free(outcome->baseline);
    free(outcome->baseline);
}

bool outcome_prepare(Outcome *outcome) {
    const Output outputs[] = {{"json", outcome->json, outcome->baseline_path},
                              {"html", outcome->html, NULL},
                              {"sarif", outcome->sarif, NULL},
                              {"lcov", outcome->coverage.lcov, NULL},
                              {"cobertura", outcome->coverage.cobertura, NULL}};
    if (!outputs_are_safe(outputs, COUNT_OF(outputs), (const char *[]){outcome->baseline_path}, 1))
        return false;
    if (!read_fail_on(outcome->fail_on, &outcome->line))
        return false;
    outcome->baseline = outcome->baseline_path ? load_baseline(outcome->baseline_path) : NULL;
    return outcome->baseline || !outcome->baseline_path;
}

static bool write_and_free(const char *path, Text *text) {
    const bool written = output_write(path, text->data, text->length);
    text_free(text);
    return written;
}

bool is_standard_output(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool write_reports(const Outcome *outcome, const json_t *summary) {
    bool written = true;
    Text text = {0};
    const bool is_whole =
        json_array_size(json_object_get(summary, "doubts")) == 0 && !interrupted();
    if (outcome->json && outcome->baseline && !is_whole &&
        output_is_same_file(outcome->json, outcome->baseline_path)) {
        complain("%s: the baseline is left as it was, since this run was not complete",
                 outcome->json);
    } else if (outcome->json) {
        char *json = json_dumps(summary, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        text_printf(&text, "%s\n", json);
        free(json);
        written &= write_and_free(outcome->json, &text);
    }
    if (outcome->html) {
        report_campaign_html(summary, &text);
        written &= write_and_free(outcome->html, &text);
    }
    if (outcome->sarif) {
        project_sarif(summary, &text);
        written &= write_and_free(outcome->sarif, &text);
    }
    if (is_standard_output(outcome->json) || is_standard_output(outcome->sarif) ||
        is_standard_output(outcome->html) || is_standard_output(outcome->coverage.lcov) ||
        is_standard_output(outcome->coverage.cobertura))
        return written;
    const char *no_color = getenv("NO_COLOR");
    report_campaign_text(summary, outcome->brief, isatty(STDOUT_FILENO) && !(no_color && *no_color),
                         &text);
    return write_and_free("-", &text) && written;
}

ExitCode outcome_conclude(const Outcome *outcome, Store *store, StringList *inconclusive_reasons) {
    const Tolerance tolerance = {outcome->baseline, outcome->line};
    if (outcome->hook)
        campaign_tell(store, outcome->hook, &tolerance, report_campaign_finding,
                      inconclusive_reasons);
    json_t *summary = store_summary(store, inconclusive_reasons, &tolerance);
    ExitCode code = EXIT_BAD_INPUT;
    if (summary && write_reports(outcome, summary)) {
        code = EXIT_CONFORMS;
        while (strcmp(verdict_name((Verdict)code), text_of(summary, "verdict")) != 0)
            code++;
    }
    if (summary && !coverage_files_write(&outcome->coverage, store) && code == EXIT_CONFORMS)
        code = EXIT_BAD_INPUT;
    json_decref(summary);
    return code;
}

static ExitCode show_store(int argc, char **argv, const char *usage, bool brief) {
    Outcome outcome = {.brief = brief};
    const Option options[] = {OUTCOME_OPTIONS(outcome)};
    Operands operands;
    if (!campaign_parse(&(Syntax){usage, options, COUNT_OF(options), 1}, argc, argv, &operands))
        return operands.exit;
    Store *store = outcome_prepare(&outcome) ? store_open(operands.words[0], false) : NULL;
    const ExitCode code = store ? outcome_conclude(&outcome, store, NULL) : EXIT_BAD_INPUT;
    store_close(store);
    outcome_close(&outcome);
    return code;
}

static ExitCode command_status(int argc, char **argv) {
    return show_store(argc, argv,
                      "campaign status STORE [OPTION...]\n\n"
                      "The last runs and a line for each finding. It may be used during a run.",
                      true);
}

static ExitCode command_full_report(int argc, char **argv) {
    return show_store(argc, argv,
                      "campaign report STORE [OPTION...]\n\n"
                      "Runs, coverage night by night, and each open finding in full.",
                      false);
}

static ExitCode merge_all(const Outcome *outcome, Store *store, const Operands *operands) {
    StringList inconclusive_reasons = {0};
    bool merged = true;
    for (size_t i = 1; i < operands->count; i++)
        merged &= campaign_merge(store, operands->words[i], &inconclusive_reasons);
    if (!merged)
        add_inconclusive_reason(&inconclusive_reasons, "not every store could be merged");
    summary_add_inconclusive_reasons(store, &inconclusive_reasons);
    summary_add_missing_shards(store, &inconclusive_reasons);
    const ExitCode code = outcome_conclude(outcome, store, &inconclusive_reasons);
    string_list_free(&inconclusive_reasons);
    return merged || code == EXIT_FINDINGS ? code : EXIT_BAD_INPUT;
}

static ExitCode command_merge(int argc, char **argv) {
    Outcome outcome = {.brief = true};
    const Option options[] = {OUTCOME_OPTIONS(outcome), HOOK_OPTION(outcome)};
    const Syntax syntax = {"campaign merge STORE OTHER... [OPTION...]\n\n"
                           "Adds the runs, findings and corpora of other stores, such as shards.\n"
                           "It leaves those as they are, and is safe to repeat.",
                           options, COUNT_OF(options), SIZE_MAX};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    if (operands.count < 2) {
        complain("name the stores to merge: arbiter campaign merge STORE OTHER...");
        return EXIT_BAD_INPUT;
    }
    Store *store = outcome_prepare(&outcome) ? store_open(operands.words[0], true) : NULL;
    const ExitCode code = store ? merge_all(&outcome, store, &operands) : EXIT_BAD_INPUT;
    store_close(store);
    outcome_close(&outcome);
    return code;
}

static void add_as_suite(const json_t *rows, Text *out) {
    Result result = {0};
    Text problem = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *json = json_object_get(json_array_get(rows, i), "finding");
        Finding finding;
        if (json_is_false(json_object_get(json, "board")))
            complain("%s is a reader's input, not a case; --input exports it", text_of(json, "id"));
        else if (finding_from_json(json, &finding, &problem))
            finding_list_add(&result.findings, &finding);
    }
    if (result.findings.count > 0)
        report_epd(&result, out);
    finding_list_free(&result.findings);
    text_free(&problem);
}

static bool add_input(const json_t *rows, Text *out) {
    const json_t *finding = json_object_get(json_array_get(rows, 0), "finding");
    if (json_array_size(rows) == 1 && json_object_get(finding, "input"))
        return hex_decode(text_of(finding, "input"), out);
    if (json_array_size(rows) == 1 && json_object_get(finding, "crash"))
        return failure_input_of(finding, out);
    complain("--input needs the id of one crash; the other findings export as cases");
    return false;
}

static ExitCode command_export(int argc, char **argv) {
    const char *path = "-";
    bool as_input = false;
    const Option options[] = {
        {"to", "F", "write to this file", .text = &path},
        {"input", NULL, "the bytes that ended the fuzzer, for `replay`", .flag = &as_input}};
    const Syntax syntax = {"campaign export STORE [ID] [OPTION...]\n\n"
                           "A finding, or all, as corpus cases that `arbiter check FILE` reads.",
                           options, COUNT_OF(options), 2};
    Operands operands;
    if (!campaign_parse(&syntax, argc, argv, &operands))
        return operands.exit;
    Store *store = output_is_safe("to", path, NULL) ? store_open(operands.words[0], false) : NULL;
    if (!store)
        return EXIT_BAD_INPUT;
    json_t *rows = store_findings(store, NULL, operands.count > 1 ? operands.words[1] : NULL);
    Text out = {0};
    bool exported = false;
    if (json_array_size(rows) == 0) {
        complain("%s: no such finding; 'arbiter campaign status' lists them", operands.words[0]);
    } else if (as_input) {
        exported = add_input(rows, &out);
    } else {
        add_as_suite(rows, &out);
        exported = out.length > 0;
    }
    exported = exported && output_write(path, out.data, out.length);
    text_free(&out);
    json_decref(rows);
    store_close(store);
    return exported ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}

static bool asks_for_help(int argc, char **argv) {
    return argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
}

static ExitCode command_build(int argc, char **argv) {
    if (asks_for_help(argc, argv)) {
        puts("usage: arbiter campaign build FOLDER SOURCE... [COMPILER OPTION...]\n\n"
             "Compiles a plugin's C or C++ sources into the fuzz targets, with clang and its\n"
             "sanitizers. A SOURCE may be a compile_commands.json. Only what changed is compiled.\n"
             "Then: campaign run STORE --compiled FOLDER, or check --compiled FOLDER");
        return EXIT_CONFORMS;
    }
    if (argc < 3 || argv[1][0] == '-' || is_source_file(argv[1]) ||
        is_compilation_database(argv[1])) {
        complain("name the folder to build in, and then the sources; see 'arbiter %s --help'",
                 argv[0]);
        return EXIT_BAD_INPUT;
    }
    char *program = campaign_program();
    char *kit = campaign_kit(program);
    BuildRequest request = {.folder = argv[1], .kit = kit};
    for (int i = 2; i < argc; i++)
        string_list_add(&request.words, argv[i]);
    Text problem = {0};
    const bool built = build_run(&request, &problem);
    if (built)
        printf("built; now run: arbiter campaign run STORE --compiled %s --seconds 60\n", argv[1]);
    else
        complain("%s", text_string(&problem));
    text_free(&problem);
    string_list_free(&request.words);
    free(kit);
    free(program);
    return built ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}

ExitCode command_campaign(int argc, char **argv) {
    static const struct {
        const char *name;
        ExitCode (*run)(int argc, char **argv);
        const char *summary;
    } parts[] = {
        {"run", campaign_command_run, "fuzz a subject, into a new store or an old one"},
        {"status", command_status, "the last runs and the findings, in brief"},
        {"report", command_full_report, "the nights, and each open finding in full"},
        {"bisect", campaign_command_bisect, "find the commit that brought a finding"},
        {"accept", campaign_command_accept, "settle one finding, with the reason"},
        {"coverage", campaign_command_coverage, "the lines of your code that are never reached"},
        {"merge", command_merge, "add other stores, such as shards"},
        {"export", command_export, "findings as corpus cases"},
        {"build", command_build, "compile a plugin's source into the fuzz targets"},
    };
    for (size_t i = 0; argc > 1 && i < COUNT_OF(parts); i++) {
        if (strcmp(argv[1], parts[i].name) != 0)
            continue;
        char title[32];
        snprintf(title, sizeof title, "campaign %s", parts[i].name);
        argv[1] = title;
        return parts[i].run(argc - 1, argv + 1);
    }
    const bool help = asks_for_help(argc, argv);
    FILE *stream = help ? stdout : stderr;
    if (argc > 1 && !help)
        complain("no command 'campaign %s'", argv[1]);
    fputs("usage: arbiter campaign COMMAND STORE [OPTION...]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        fprintf(stream, "  %-8s %s\n", parts[i].name, parts[i].summary);
    fputs("\n'arbiter campaign COMMAND --help' lists a command's options.\n", stream);
    return help ? EXIT_CONFORMS : EXIT_BAD_INPUT;
}
