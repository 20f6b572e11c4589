/* What the parts of `arbiter campaign` share. */
#ifndef HARNESS_CLI_CAMPAIGN_H
#define HARNESS_CLI_CAMPAIGN_H

#include "harness/campaign/campaign.h"
#include "harness/cli/fail_on.h"
#include "harness/cli/options.h"

typedef struct {
    const char *lcov, *cobertura;
} CoverageFiles;

/* What every part that ends with a verdict takes. Starts as {0}. */
typedef struct {
    const char *baseline_path, *json, *html, *sarif, *hook, *fail_on;
    CoverageFiles coverage;
    Severity line; /* that `fail_on` names */
    Baseline *baseline;
    bool brief; /* a line for each finding, and no board */
} Outcome;

// clang-format off
#define COVERAGE_OPTIONS(files)                                                                    \
    {"lcov", "F", "write a compiled subject's line coverage for LCOV", .text = &(files).lcov},     \
    {"cobertura", "F", "write it as Cobertura's XML", .text = &(files).cobertura}
#define SUBJECT_NAME_OPTION(name)                                                                  \
    {"name", "NAME", "which subject, if the store has several", .text = &(name)}
#define OUTCOME_OPTIONS(outcome)                                                                   \
    {"baseline", "F", "accept the findings of this JSON report", .text = &(outcome).baseline_path},\
    FAIL_ON_OPTION((outcome).fail_on),                                                             \
    {"json", "F", "write the store's report as JSON", .text = &(outcome).json},                    \
    {"html", "F", "write it as a page", .text = &(outcome).html},                                  \
    {"sarif", "F", "write the open findings as SARIF", .text = &(outcome).sarif},                  \
    COVERAGE_OPTIONS((outcome).coverage)
#define HOOK_OPTION(outcome)                                                                       \
    {"on-new", "CMD", "run this on new findings, until it has succeeded", .text = &(outcome).hook}
// clang-format on

/* Parses a command line whose first operand is the store. False after --help or a complaint. */
bool campaign_parse(const Syntax *syntax, int argc, char **argv, Operands *operands);

/* Loads the baseline and tries the paths, before any long work. False after a complaint. */
bool outcome_prepare(Outcome *outcome);
void outcome_close(Outcome *outcome);

/* Runs the hook, writes the reports and gives the verdict. `inconclusive_reasons` may be NULL, as
 * for store_summary. */
ExitCode outcome_conclude(const Outcome *outcome, Store *store, StringList *inconclusive_reasons);

/* The running program as a path that other machines can use. The caller frees it. */
char *campaign_program(void);

/* Writes those that are named, for the subject that was measured last. False after a complaint. */
bool coverage_files_write(const CoverageFiles *files, Store *store);

bool is_standard_output(const char *path);

ExitCode campaign_command_run(int argc, char **argv);
ExitCode campaign_command_accept(int argc, char **argv);
ExitCode campaign_command_bisect(int argc, char **argv);
ExitCode campaign_command_coverage(int argc, char **argv);

#endif
