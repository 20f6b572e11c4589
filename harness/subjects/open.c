/* subject_open, and what to tell the user when a subject does not start. */
#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/subjects/library.h"
#include "harness/subjects/shortcuts.h"
#include "harness/support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    Subject *(*open)(const Subject *blank, Answer *trouble);
    const char *awaited;
} kinds[] = {
    [SUBJECT_UCI] = {uci_open, "'isready' or perft"},
    [SUBJECT_XBOARD] = {xboard_open, "'protover 2' and 'ping'"},
    [SUBJECT_SCRIPT] = {script_open, "perft 2"},
    [SUBJECT_ADAPTER] = {adapter_open, "'hello 1' with '@ok 1 ...'"},
    [SUBJECT_PLUGIN] = {adapter_open, "its first call"},
};

/* The shell's two codes for a command that it could not run; the plugin host uses them too. */
static bool could_not_run(const Answer *trouble) {
    return strcmp(trouble->failure, "exit 126") == 0 || strcmp(trouble->failure, "exit 127") == 0;
}

static void explain(const SubjectSpec *spec, const Answer *trouble, Text *problem) {
    const char *awaited = kinds[spec->kind].awaited;
    text_printf(problem, "'%s' ", spec->target);
    if (trouble->reply == REPLY_INTERRUPTED) {
        text_add(problem, "was interrupted while it started");
    } else if (trouble->reply == REPLY_UNSUPPORTED) {
        text_add(problem, "cannot be checked");
    } else if (could_not_run(trouble) || trouble->reply == REPLY_UNAVAILABLE) {
        text_add(problem, spec->kind == SUBJECT_PLUGIN ? "cannot be loaded" : "cannot be run");
    } else if (strcmp(trouble->failure, FAILURE_NO_FLUSH) == 0) {
        text_add(problem, "seems not to flush its output: it answered only as it exited; flush "
                          "after each answer");
    } else if (trouble->reply == REPLY_HUNG) {
        text_printf(problem,
                    "did not answer %s in time; check that it ends each answer with a newline and "
                    "flushes it, or raise --timeout%s",
                    awaited, *trouble->text ? "; its last words" : "");
    } else {
        text_printf(problem, "failed (%s) before it answered %s", trouble->failure, awaited);
    }
    if (*trouble->text)
        text_printf(problem, ": %s", trouble->text);
    if (could_not_run(trouble) && spec->kind != SUBJECT_PLUGIN && !strchr(spec->target, '/') &&
        access(spec->target, F_OK) == 0)
        text_printf(problem, "; for the file in this folder, write ./%s", spec->target);
}

static bool begin_transcript(const char *path, Text *problem) {
    if (!path || strcmp(path, "-") == 0)
        return true;
    FILE *file = fopen(path, "w");
    if (file && fclose(file) == 0)
        return true;
    text_printf(problem, "%s: cannot write: %s", path, strerror(errno));
    return false;
}

static const arb_backend *backend_named(const char *name) {
    const arb_backend *shortcuts = &BITBOARD_SHORTCUTS.backend;
    return strcmp(name, arb_backend_name(shortcuts)) == 0 ? shortcuts : arb_backend_named(name);
}

static Subject *open_backend(const SubjectSpec *spec, Text *problem) {
    const arb_backend *backend = spec->target ? backend_named(spec->target) : arb_bitboard();
    if (!backend) {
        text_printf(problem, "no backend '%s' on this processor; choose from bitboard, mailbox",
                    spec->target);
        for (size_t index = 0; bitboard_on_trial(index); index++)
            text_printf(problem, ", %s", arb_backend_name(bitboard_on_trial(index)));
        return NULL;
    }
    Subject *subject = subject_from_backend(backend);
    subject->spec = *spec;
    subject->paths = spec->target ? NULL : bitboard_paths();
    return subject;
}

Subject *subject_open(const SubjectSpec *spec, Text *problem, bool *bad_usage) {
    *bad_usage = true;
    if (spec->kind == SUBJECT_BACKEND)
        return open_backend(spec, problem);
    if (!begin_transcript(spec->transcript, problem))
        return NULL;
    const Subject blank = subject_blank(spec);
    Answer *trouble = allocate(1, sizeof *trouble);
    const bool is_ready = !spec->is_library || library_prepare(spec, trouble);
    Subject *subject = is_ready ? kinds[spec->kind].open(&blank, trouble) : NULL;
    if (!subject)
        explain(spec, trouble, problem);
    *bad_usage = !subject && could_not_run(trouble);
    free(trouble);
    return subject;
}
