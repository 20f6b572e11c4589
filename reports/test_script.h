/* Writing a test in a library's own language, from the phrases in harness/adapters/regression/.
 *
 * A phrase there is a line "NAME: TEXT", or "NAME:" and then lines that each begin with "|". $1 and
 * $2 stand for its arguments. The phrase "like" names a second file, for what the first lacks.
 * A script owns all the strings that it returns. */
#ifndef REPORTS_TEST_SCRIPT_H
#define REPORTS_TEST_SCRIPT_H

#include "harness/support/string_list.h"
#include "harness/support/text.h"

/* Starts as {library}. */
typedef struct {
    const char *library;
    Text text;
    StringList strings;
    bool lacks_phrase; /* one was asked for that the library does not have */
} Script;

bool script_has(Script *script, const char *name);

/* The phrase with its arguments, either of which may be NULL. */
const char *phrase(Script *script, const char *name, const char *first, const char *second);

/* Adds the phrase as a statement of a test. */
void step(Script *script, const char *name, const char *first, const char *second);

/* As a string literal that Python, JavaScript, Java and C++ all read alike. */
const char *quoted(Script *script, const char *text);

void script_free(Script *script);

#endif
