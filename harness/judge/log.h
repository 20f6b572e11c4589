/* The questions that one process of a subject has been asked. A log never changes, so threads may
 * share it; each holder releases it. NULL is the empty log. */
#ifndef HARNESS_JUDGE_LOG_H
#define HARNESS_JUDGE_LOG_H

#include "harness/questions/list.h"

typedef struct QuestionLog QuestionLog;

/* Takes over the caller's hold on `log`. One that has grown very long starts again. */
QuestionLog *log_with(QuestionLog *log, const Question *question);

QuestionLog *log_hold(QuestionLog *log);
void log_release(QuestionLog *log);

/* The oldest first. The caller frees the list. */
QuestionList log_questions(const QuestionLog *log);

#endif
