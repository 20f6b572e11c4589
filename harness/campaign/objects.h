/* The object files of a build. Each is named by a hash of all that goes into it, so it is up to
 * date if it exists. Unlike the times of files, that survives a checkout or a CI cache. */
#ifndef HARNESS_CAMPAIGN_OBJECTS_H
#define HARNESS_CAMPAIGN_OBJECTS_H

#include "harness/campaign/units.h"

#define CLANG "\"${FUZZ_CC:-clang}\""
#define AFL_CLANG "\"${AFL_CC_WRAPPER:-afl-clang-fast}\""

typedef enum { WAY_SANITIZED, WAY_AFL, WAY_COVERAGE, WAY_PLAIN, WAY_COUNT } Way;

/* The compiler with the flags that compiling and linking share, as the start of a command. */
const char *way_compiler(Way way);

/* The first three are the caller's; objects_free frees the rest. */
typedef struct {
    const char *kit;
    bool quiet;
    Text *problem;
    char *folder;
    Units units;
    Text version;    /* of clang */
    StringList used; /* the files in `folder` that this build needs */
} Objects;

/* Compiles what is missing in the `wanted` ways, given as bits. A unit that only a database lists
 * is left out if it does not compile: the linker tells whether the plugin needed it. */
bool objects_compile(Objects *objects, unsigned wanted);

/* The caller frees it. */
char *object_path(const Objects *objects, const Unit *unit, Way way);

/* Shows the log of a tool that failed on `what`, or keeps its first error if `quiet`. False. */
bool objects_fail(const Objects *objects, const char *what, const char *log_path);

void objects_remove_unused(const Objects *objects);
void objects_free(Objects *objects);

#endif
