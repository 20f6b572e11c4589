#include "harness/judge/log.h"

#include "harness/support/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { LONGEST_LOG = 10000 };

struct QuestionLog {
    atomic_uint holders;
    QuestionLog *earlier;
    size_t length;
    Question question;
};

QuestionLog *log_with(QuestionLog *log, const Question *question) {
    if (log && log->length == LONGEST_LOG) {
        log_release(log);
        log = NULL;
    }
    QuestionLog *longer = allocate(1, sizeof *longer);
    atomic_init(&longer->holders, 1);
    longer->earlier = log;
    longer->length = log ? log->length + 1 : 1;
    question_copy(&longer->question, question);
    return longer;
}

QuestionLog *log_hold(QuestionLog *log) {
    if (log)
        atomic_fetch_add(&log->holders, 1);
    return log;
}

void log_release(QuestionLog *log) {
    while (log && atomic_fetch_sub(&log->holders, 1) == 1) {
        QuestionLog *earlier = log->earlier;
        case_free(&log->question.test_case);
        free(log);
        log = earlier;
    }
}

QuestionList log_questions(const QuestionLog *log) {
    const size_t count = log ? log->length : 0;
    QuestionList list = {allocate(count + 1, sizeof *list.items), count, count + 1};
    for (; log; log = log->earlier)
        question_copy(&list.items[log->length - 1], &log->question);
    return list;
}
