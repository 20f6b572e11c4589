#include "harness/questions/question.h"

#include <stdio.h>

const QuestionKind *question_kind(Topic topic) {
    static const QuestionKind *const kinds[TOPIC_COUNT] = {
#define TOPIC(id, symbol, ...) &symbol##_question,
#include "harness/subjects/topics.def"
#undef TOPIC
    };
    return kinds[topic];
}

bool question_fits(const Question *question) {
    const QuestionKind *kind = question_kind(question->topic);
    return !kind->fits || kind->fits(question);
}

void say(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
}

void add_mismatch(Comparison *comparison, MismatchKind kind, const char *focus,
                  const char *expected, const char *actual) {
    Judgement *judgement = comparison->judgement;
    if (judgement->count == MAX_MISMATCHES)
        return;
    Mismatch *mismatch = &judgement->mismatches[judgement->count++];
    mismatch->kind = kind;
    mismatch->lists_nothing = (kind == MISMATCH_MISSING || kind == MISMATCH_TOO_FEW) &&
                              comparison->answer->listed_count == 0 &&
                              comparison->answer->total == 0;
    snprintf(mismatch->focus, sizeof mismatch->focus, "%s", focus);
    snprintf(mismatch->expected, sizeof mismatch->expected, "%s", expected);
    snprintf(mismatch->actual, sizeof mismatch->actual, "%s", actual);
}
