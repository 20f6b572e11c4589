/* A plugin that `campaign build` compiled: it runs under its sanitizers, in the `replay` program.
 */
#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/support/files.h"

#include <stdlib.h>

/* A leak shows only at the end, and in no answer; the fuzzers look for those. */
bool compiled_start(Child *child, const char *folder, Answer *answer) {
    char *program = path_from(folder, "replay");
    static const char script[] =
        "export " WITHOUT_SYMBOLS " LSAN_OPTIONS=detect_leaks=0; exec \"$0\" --serve";
    const char *const argv[] = {"/bin/sh", "-c", script, program, NULL};
    const bool started = child_start(child, argv, answer);
    free(program);
    return started;
}

Subject *compiled_open(const Subject *blank, Answer *trouble) {
    char *record = path_from(blank->spec.target, "build.json");
    const bool is_built = file_exists(record);
    free(record);
    if (is_built)
        return adapter_open(blank, trouble);
    answer_fail(trouble, REPLY_UNAVAILABLE, "exit 127",
                "it has no build.json; 'arbiter campaign build' makes that");
    return NULL;
}
