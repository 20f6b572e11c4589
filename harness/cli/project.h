/* The project in the current folder: its settings as the defaults of a command's options. The
 * module keeps the settings until the program ends. */
#ifndef HARNESS_CLI_PROJECT_H
#define HARNESS_CLI_PROJECT_H

#include "harness/cli/options.h"
#include "harness/cli/settings.h"
#include "harness/support/text.h"

#include <jansson.h>

/* What Arbiter builds and keeps for a project. Git ignores it. */
#define PROJECT_FOLDER ".arbiter"
#define PROJECT_COMPILED PROJECT_FOLDER "/build"
#define PROJECT_STORE PROJECT_FOLDER "/store"
#define PROJECT_BASE PROJECT_FOLDER "/base"

/* As options_parse, with --no-settings added. What the command line leaves open, a campaign's store
 * too, then comes from the settings. argv[0] is the command, such as "check" or "campaign run". */
bool project_parse(const Syntax *syntax, int argc, char **argv, Operands *operands);

/* The settings, if they name the subject that the command was given; else NULL. */
const Settings *project_settings(void);

/* The document of `check --json` or `campaign --json` as SARIF, with paths from the top of the
 * project's repository. */
void project_sarif(const json_t *report, Text *out);

#endif
