/* Reads what a sanitizer prints when it ends a program. Looking up symbols takes a sanitizer ten
 * times as long as the rest of a crash, so we have it print addresses, and look each up once. */
#ifndef HARNESS_SUPPORT_CRASH_REPORT_H
#define HARNESS_SUPPORT_CRASH_REPORT_H

#include "harness/support/text.h"

#include <jansson.h>

/* For the environment of a program whose report goes to crash_report_read. */
#define WITHOUT_SYMBOLS "ASAN_OPTIONS=symbolize=0 UBSAN_OPTIONS=symbolize=0"

enum { CRASH_FUNCTION_SIZE = 96, CRASH_TEXT_SIZE = 8192 };

typedef struct {
    char cause[48];                     /* "heap-buffer-overflow", "assertion" */
    char function[CRASH_FUNCTION_SIZE]; /* the innermost in the program's own source, or "" */
    char headline[256];                 /* what happened and where, on one line */
    char text[CRASH_TEXT_SIZE]; /* the whole report, with the frames of the program's own source */
} CrashReport;

/* False if `log` has no report. Safe from many threads. */
bool crash_report_read(const char *log, CrashReport *report);

/* {"message", "stack": [{"function", "file", "line"}]} from a report's `text`; NULL if that is
 * empty. The caller owns it. */
json_t *crash_report_json(const char *text);

/* Adds a shell word that names `tool`, such as llvm-cov, in the version that goes with clang. */
void command_add_llvm_tool(Text *command, const char *tool);

#endif
