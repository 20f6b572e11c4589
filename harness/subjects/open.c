/* subject_open, and what to tell the user when a subject does not start. */
#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/subjects/library.h"
#include "harness/subjects/shortcuts.h"
#include "harness/subjects/transcript.h"
#include "harness/support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    Subject *(*open)(const Subject *blank, Answer *trouble);
    const char *awaited;
} kinds[] = {
    [SUBJECT_UCI] = {uci_open, "'isready' or perft"},
    [SUBJECT_XBOARD] = {xboard_open, "'protover 2', an illegal move or 'go'"},
    [SUBJECT_SCRIPT] = {script_open, "perft 2"},
    [SUBJECT_ADAPTER] = {adapter_open, "'hello 1' with '@ok 1 ...'"},
    [SUBJECT_COMPILED] = {compiled_open, "its first call"},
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
    if (could_not_run(trouble) && spec->kind != SUBJECT_PLUGIN && spec->kind != SUBJECT_COMPILED &&
        !strchr(spec->target, '/') && access(spec->target, F_OK) == 0)
        text_printf(problem, "; for the file in this folder, write ./%s", spec->target);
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

static Subject *open_as(SubjectKind kind, Subject *blank, Answer *trouble) {
    blank->spec.kind = kind;
    answer_reset(trouble);
    return kinds[kind].open(blank, trouble);
}

/* An engine that was heard on a terminal but not on a pipe does not flush. */
static Subject *open_on_terminal(Subject *blank, Answer *trouble) {
    blank->needs_terminal = true;
    Subject *subject = open_as(blank->spec.kind, blank, trouble);
    if (subject)
        snprintf(subject->caveat, sizeof subject->caveat,
                 "it does not flush its output, so it was run on a pseudo-terminal; a GUI that "
                 "reads it through a pipe will get no answer");
    return subject;
}

static bool failed_to_greet(const Answer *trouble) {
    return (trouble->reply == REPLY_HUNG || trouble->reply == REPLY_CRASHED) &&
           !could_not_run(trouble);
}

/* `blank->spec.kind` becomes the protocol that `trouble` is about. `advice` gets the option to try
 * instead. */
static Subject *open_engine(Subject *blank, Answer *trouble, const char **advice) {
    enum { SECONDS_FOR_A_SECOND_LOOK = 2 };
    const bool is_told = blank->spec.kind != SUBJECT_ENGINE;
    ProtocolGuess guess = {blank->spec.kind, .recognised = false};
    if (!is_told)
        guess = guess_protocol(blank, INFINITY);
    const SubjectKind kind = guess.kind, other = kind == SUBJECT_UCI ? SUBJECT_XBOARD : SUBJECT_UCI;
    Subject *subject = open_as(kind, blank, trouble);
    if (subject || !failed_to_greet(trouble))
        return subject;
    if (is_told)
        guess = guess_protocol(blank, SECONDS_FOR_A_SECOND_LOOK);
    if (guess.recognised && guess.kind == kind && trouble->reply == REPLY_HUNG)
        return open_on_terminal(blank, trouble);
    *advice = "; if it needs a line first, give that with --send; if it counts from its arguments, "
              "use --script";
    if (is_told && guess.kind == other && (guess.recognised || other == SUBJECT_XBOARD))
        *advice = other == SUBJECT_UCI ? "; it speaks UCI, so use --uci or --engine"
                                       : "; it speaks xboard, so use --xboard or --engine";
    if (is_told)
        return NULL;
    Subject second = *blank;
    Answer *scratch = allocate(1, sizeof *scratch);
    subject = open_as(other, &second, scratch);
    free(scratch);
    return subject;
}

Subject *subject_open(const SubjectSpec *spec, Text *problem, bool *bad_usage) {
    *bad_usage = true;
    if (spec->kind == SUBJECT_BACKEND)
        return open_backend(spec, problem);
    if (!transcript_begin(spec->transcript, problem))
        return NULL;
    Subject blank = subject_blank(spec);
    Answer *trouble = allocate(1, sizeof *trouble);
    const char *advice = "";
    Subject *subject = NULL;
    if (subject_is_engine(spec->kind))
        subject = open_engine(&blank, trouble, &advice);
    else if (!spec->is_library || library_prepare(spec, trouble))
        subject = open_as(spec->kind, &blank, trouble);
    if (!subject) {
        explain(&blank.spec, trouble, problem);
        text_add(problem, advice);
    }
    *bad_usage = !subject && could_not_run(trouble);
    free(trouble);
    return subject;
}
