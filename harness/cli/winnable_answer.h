/* The answers of `arbiter winnable`, and the sheet that writes them as text and JSON. */
#ifndef HARNESS_CLI_WINNABLE_ANSWER_H
#define HARNESS_CLI_WINNABLE_ANSWER_H

#include "harness/cli/commands.h"
#include "harness/support/text.h"

#include <arbiter/winnable.h>

/* Starts zeroed, with `position` or `complaint` set; ends with answer_clear. */
typedef struct {
    const char *file;     /* within the sheet's folder or archive, or NULL */
    uint64_t line_number; /* 0 outside a file's lines */
    arb_position position;
    char *complaint; /* about the input, in place of a position */
    bool is_warning; /* the complaint fails nothing */
    arb_winnability sides[2];
    arb_error failure; /* why a search ended early, if one did */
} Answer;

void answer_solve(Answer *answer, uint64_t nodes);
void answer_clear(Answer *answer);

/* Starts zeroed but for the first two fields, either of which may be NULL. */
typedef struct {
    const char *file;
    const char *json_path;
    uint64_t positions, decided;
    bool bad_input, failed;
    Text json_positions, json_errors;
} AnswerSheet;

/* Prints the answer, or complains of its line. */
void sheet_add(AnswerSheet *sheet, const Answer *answer);

/* The totals, on standard error. */
void sheet_summarise(const AnswerSheet *sheet, double seconds);

/* Writes the JSON, and frees what the sheet holds. */
ExitCode sheet_finish(AnswerSheet *sheet);

#endif
