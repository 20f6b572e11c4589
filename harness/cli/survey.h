/* What `arbiter init` can tell about a project from its files. */
#ifndef HARNESS_CLI_SURVEY_H
#define HARNESS_CLI_SURVEY_H

#include "harness/support/string_list.h"

#include <stdbool.h>

/* Starts as {0}. The caller frees `words`. */
typedef struct {
    StringList words; /* for `campaign build`: sources, patterns and options */
    bool is_cxx;
    bool has_plugin; /* one of the sources defines arb_plugin_entry */
} Survey;

/* Guesses the words, unless there are some already, and looks at the sources that they name. */
void survey_sources(Survey *survey);

/* The command that builds a project with this folder's build files, or NULL. */
const char *survey_build_command(void);

bool defines_plugin(const char *path);

#endif
