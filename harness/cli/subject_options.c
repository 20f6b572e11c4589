#include "harness/cli/subject_options.h"

#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <string.h>

static const double DEFAULT_TIMEOUT = 5;

bool subject_options_spec(const SubjectOptions *options, SubjectSpec *spec) {
    *spec = (SubjectSpec){.transcript = options->transcript,
                          .timeout = options->timeout_given ? options->timeout : DEFAULT_TIMEOUT};
    if (options->library) {
        spec->kind = SUBJECT_ADAPTER;
        spec->target = options->library;
        spec->is_library = true;
    }
    for (size_t kind = 0; kind < COUNT_OF(options->targets); kind++) {
        if (!options->targets[kind])
            continue;
        if (spec->target) {
            complain("give only one of --uci, --xboard, --script, --adapter, --library, --plugin, "
                     "--backend");
            return false;
        }
        spec->kind = (SubjectKind)kind;
        spec->target = options->targets[kind];
    }
    if (spec->target && spec->target[strspn(spec->target, " \t")] == '\0') {
        complain("the subject is empty; name a command, as in --uci ./engine");
        return false;
    }
    if (spec->timeout <= 0) {
        complain("--timeout must be more than 0 seconds");
        return false;
    }
    return true;
}
