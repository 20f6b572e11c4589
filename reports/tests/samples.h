/* Findings and results for the writers' tests. The caller frees them. */
#ifndef REPORTS_TESTS_SAMPLES_H
#define REPORTS_TESTS_SAMPLES_H

#include "reports/writers.h"

#include "harness/support/memory.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* Markup of every format, a terminal escape, a line break, and bytes that are not UTF-8. */
#define HOSTILE "<img src=x>&\"']]> ``` [a](b) @all \033[2J\n# \xff\xc3 %s%n é"

#define assert_lacks(text, part) cr_assert(!strstr(text, part), "found \"%s\" in:\n%s", part, text)

/* `moves` is UCI, with spaces. */
Finding sample_finding(const char *fen, const char *moves);

/* The engine that castles through an attacked square. */
Finding sample_castling(void);

/* HOSTILE in every string that can come from outside. */
Finding sample_hostile_finding(void);
Result sample_hostile_result(void);

/* 91,234 cases, three articles, two situations, and no finding. */
Result sample_result(Verdict verdict);

/* Both free their argument; the string lasts until the next call. */
const char *written(void (*writer)(const Result *, Text *), Result result);
const char *written_finding(void (*writer)(const Result *, Text *), Finding finding);

void plain_text(const Result *result, Text *out);
size_t occurrences(const char *text, const char *part);

#endif
