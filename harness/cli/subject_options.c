#include "harness/cli/subject_options.h"

#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <string.h>

static bool engine_options_fit(const SubjectSpec *spec) {
    if ((spec->perft || spec->send[0]) && !subject_is_engine(spec->kind))
        complain("--%s is for engines; name one with --engine", spec->perft ? "perft" : "send");
    else if (spec->perft && !strstr(spec->perft, "{depth}"))
        complain("--perft needs {depth}, as in --perft 'perft {depth} {fen}'");
    else if (spec->perft && strlen(spec->perft) >= PERFT_TEMPLATE_SIZE)
        complain("--perft takes at most %d characters", PERFT_TEMPLATE_SIZE - 1);
    else
        return true;
    return false;
}

bool subject_options_spec(const SubjectOptions *options, SubjectSpec *spec) {
    *spec = (SubjectSpec){.transcript = options->transcript,
                          .timeout = options->timeout_given ? options->timeout : DEFAULT_TIMEOUT,
                          .perft = options->perft};
    memcpy(spec->send, options->send, sizeof spec->send);
    if (options->library) {
        spec->kind = SUBJECT_ADAPTER;
        spec->target = options->library;
        spec->is_library = true;
    }
    for (size_t kind = 0; kind < COUNT_OF(options->targets); kind++) {
        if (!options->targets[kind])
            continue;
        if (spec->target) {
            complain("give only one of --engine, --uci, --xboard, --script, --adapter, --library, "
                     "--plugin, --compiled, "
                     "--backend");
            return false;
        }
        spec->kind = (SubjectKind)kind;
        spec->target = options->targets[kind];
    }
    if (spec->target && spec->target[strspn(spec->target, " \t")] == '\0') {
        complain("the subject is empty; name a command, as in --engine ./engine");
        return false;
    }
    if (spec->timeout <= 0) {
        complain("--timeout must be more than 0 seconds");
        return false;
    }
    return engine_options_fit(spec);
}
