/* The record of what a subject's processes are sent and say. The first failure to write it is told
 * on standard error, and the run goes on. */
#ifndef HARNESS_SUBJECTS_TRANSCRIPT_H
#define HARNESS_SUBJECTS_TRANSCRIPT_H

#include "harness/support/text.h"

typedef struct {
    const char *path;
    int descriptor; /* -1 if nothing is recorded */
} Transcript;

/* Creates or empties the file. A `path` of NULL is no transcript, and "-" is standard error. */
bool transcript_begin(const char *path, Text *problem);

/* For appending. `path` must outlive the result, which ends with transcript_close. */
Transcript transcript_open(const char *path);
void transcript_close(Transcript *transcript);

/* Marks: > sent, < received, ! standard error, # an event. */
void transcript_add(const Transcript *transcript, long process, char mark, const char *bytes,
                    size_t length);

#endif
