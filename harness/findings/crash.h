/* A crash that a sanitizer reported is named by what happened and in which function, so it is one
 * finding whichever case or fuzzer met it. */
#ifndef HARNESS_FINDINGS_CRASH_H
#define HARNESS_FINDINGS_CRASH_H

#include "harness/findings/finding.h"

/* "crash.heap-buffer-overflow.generate". The caller frees it. */
char *crash_id(const char *cause, const char *place);

/* Gives the finding the id, the words and the stack of a report that names a function. */
void finding_take_crash(Finding *finding, const CrashReport *report);

/* For a subject that did not start: adds a finding if it is compiled, and crashes as it starts. */
void add_crash_at_start(const SubjectSpec *spec, FindingList *findings);

#endif
