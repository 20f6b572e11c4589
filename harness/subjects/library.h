/* The adapters that Arbiter ships, which `--library NAME[=PATH]` names. They are built into the
 * program, and unpacked into the user's cache folder to be run. */
#ifndef HARNESS_SUBJECTS_LIBRARY_H
#define HARNESS_SUBJECTS_LIBRARY_H

#include "harness/subjects/child.h"

/* The NAME in `target`, as a static string, or NULL if no adapter is shipped for it. */
const char *library_name(const char *target);

/* Unpacks the adapter and, if its language needs that, compiles it. On failure fills `trouble`. */
bool library_prepare(const SubjectSpec *spec, Answer *trouble);

/* Starts a prepared adapter. On failure fills `answer`. */
bool library_start(Child *child, const char *target, Answer *answer);

#endif
