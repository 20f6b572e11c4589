/* Compiles a plugin's source into a folder of programs: the fuzzers, `replay`, `coverage` and
 * plugin.so. Only the user's source is instrumented, so the reference runs at full speed. */
#ifndef HARNESS_CAMPAIGN_BUILD_H
#define HARNESS_CAMPAIGN_BUILD_H

#include "harness/support/string_list.h"
#include "harness/support/text.h"

#include <jansson.h>

typedef struct {
    const char *folder;
    const char *kit;  /* as from campaign_kit */
    StringList words; /* sources, compile_commands.json files and options, in any order */
    bool replay_only;
    bool quiet; /* it prints nothing */
} BuildRequest;

/* Compiles only what changed since the last build in that folder. On failure the folder has no
 * programs, `problem` has the cause on one line, and the compiler's own words have been printed. */
bool build_run(const BuildRequest *request, Text *problem);

/* The folder's build.json: its "directory", "words", "repository" and "revision". NULL if it has
 * none. The caller owns it. */
json_t *build_record(const char *folder);

#endif
