/* The options that name a subject, for `check` and `campaign`. */
#ifndef HARNESS_CLI_SUBJECT_OPTIONS_H
#define HARNESS_CLI_SUBJECT_OPTIONS_H

#include "harness/subjects/subject.h"

/* Starts as {0}. */
typedef struct {
    const char *targets[SUBJECT_ENGINE + 1]; /* by SubjectKind */
    const char *perft;
    const char *send[MAX_SENT_LINES + 1];
    const char *library;
    const char *transcript;
    double timeout;
    bool timeout_given;
} SubjectOptions;

/* Rows of an Option table. */
// clang-format off
#define SUBJECT_OPTIONS(chosen)                                                                    \
    {"engine", "CMD", "an engine; Arbiter finds out whether it speaks UCI or xboard",              \
     .text = &(chosen).targets[SUBJECT_ENGINE]},                                                   \
    {"uci", "CMD", "an engine that speaks UCI", .text = &(chosen).targets[SUBJECT_UCI]},           \
    {"xboard", "CMD", "an engine that speaks xboard", .text = &(chosen).targets[SUBJECT_XBOARD]},  \
    {"script", "CMD", "a perftree script", .text = &(chosen).targets[SUBJECT_SCRIPT]},             \
    {"adapter", "CMD", "a library behind an adapter", .text = &(chosen).targets[SUBJECT_ADAPTER]}, \
    {"library", "NAME", "a well-known library, such as python-chess or chess.js=FOLDER",           \
     .text = &(chosen).library},                                                                   \
    {"plugin", "LIB", "a shared library with arb_plugin_entry",                                    \
     .text = &(chosen).targets[SUBJECT_PLUGIN]},                                                   \
    {"compiled", "DIR", "a plugin that `campaign build` compiled, under its sanitizers",           \
     .text = &(chosen).targets[SUBJECT_COMPILED]},                                                 \
    {"backend", "B", "one of our own: mailbox, shortcuts, or a path such as pext",                  \
     .text = &(chosen).targets[SUBJECT_BACKEND]},                                                  \
    {"perft", "TEMPLATE", "the engine's perft command, with {depth} and perhaps {fen}",            \
     .text = &(chosen).perft},                                                                     \
    {"send", "LINE", "send the engine this before the handshake; may be repeated",                 \
     .text = (chosen).send, .most_times = MAX_SENT_LINES},                                         \
    {"timeout", "S", "seconds for one ordinary answer (5)", .seconds = &(chosen).timeout,          \
     .given = &(chosen).timeout_given},                                                            \
    {"transcript", "F", "record all that the subject is sent and says",                            \
     .text = &(chosen).transcript}
// clang-format on

/* Fills `spec`, whose strings are those of `options`, or complains and returns false. */
bool subject_options_spec(const SubjectOptions *options, SubjectSpec *spec);

#endif
