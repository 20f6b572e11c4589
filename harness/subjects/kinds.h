/* The kinds of subject that are processes, for subject_open. Each returns NULL with the cause in
 * `trouble`: a failure of the process, or REPLY_UNSUPPORTED and a sentence as its text. */
#ifndef HARNESS_SUBJECTS_KINDS_H
#define HARNESS_SUBJECTS_KINDS_H

#include "harness/subjects/child.h"

/* `blank` has the spec, a name and the usual spelling, and is copied. */
Subject *uci_open(const Subject *blank, Answer *trouble);
Subject *xboard_open(const Subject *blank, Answer *trouble);
Subject *script_open(const Subject *blank, Answer *trouble);
Subject *compiled_open(const Subject *blank, Answer *trouble);
Subject *adapter_open(const Subject *blank, Answer *trouble);

typedef struct {
    SubjectKind kind; /* SUBJECT_UCI or SUBJECT_XBOARD */
    bool recognised;  /* false: at most a refusal of `uci` speaks for it */
} ProtocolGuess;

/* Starts the engine for a moment, and waits up to `seconds` for it to speak. */
ProtocolGuess guess_protocol(const Subject *blank, double seconds);

/* Starts the sanitised program of a folder that `campaign build` made, as an adapter. */
bool compiled_start(Child *child, const char *folder, Answer *answer);

#endif
