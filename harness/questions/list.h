/* Lists of questions, and a question as one line of text for reports and command lines:
 *
 *     TOPIC DEPTH [chess960] [continues]|FEN|MOVES|TEXT
 *
 * An empty FEN is the start position, and empty parts at the end may be left out. */
#ifndef HARNESS_QUESTIONS_LIST_H
#define HARNESS_QUESTIONS_LIST_H

#include "harness/subjects/subject.h"

/* It starts as {0}, and owns its questions' cases. */
typedef struct {
    Question *items;
    size_t count, capacity;
} QuestionList;

void question_list_add(QuestionList *list, const Question *question);
void question_list_free(QuestionList *list);

/* The caller frees it. */
char *question_line(const Question *question);

/* Adds the question that `line` spells, or the cause to `problem`. */
bool question_list_read(QuestionList *list, const char *line, Text *problem);

#endif
