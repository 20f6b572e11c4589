#include "harness/subjects/subject.h"

#include "harness/subjects/answer.h"
#include "harness/support/system.h"

void question_copy(Question *copy, const Question *question) {
    Case test_case = copy->test_case;
    case_copy(&test_case, &question->test_case);
    *copy = *question;
    copy->test_case = test_case;
}

bool subject_can_start(const Subject *subject, const Case *test_case) {
    return (subject->chess960 || !test_case->start.chess960) &&
           (subject->loads_fen || case_is_from_start(test_case));
}

static bool can_be_asked(const Subject *subject, const Question *question) {
    const Case *test_case = &question->test_case;
    if (!subject_answers(subject, question->topic))
        return false;
    if (question->topic == ASK_ACCEPTS_FEN)
        return true;
    return subject_can_start(subject, test_case) &&
           (subject->plays_moves || test_case->length == 0);
}

bool subject_promises(const Subject *subject, const Question *question) {
    const SubjectKind kind = subject->spec.kind;
    return kind != SUBJECT_UCI && kind != SUBJECT_XBOARD && kind != SUBJECT_SCRIPT &&
           can_be_asked(subject, question);
}

bool subject_can_be_asked(const Subject *subject, const Question *question, Answer *answer) {
    answer_reset(answer);
    if (!can_be_asked(subject, question))
        answer->reply = REPLY_UNSUPPORTED;
    else if (!subject->backend && interrupted())
        answer->reply = REPLY_INTERRUPTED;
    return answer->reply == REPLY_OK;
}

void subject_ask(Subject *subject, const Question *question, Answer *answer) {
    if (subject_can_be_asked(subject, question, answer))
        subject->methods->ask(subject, question, answer);
}

size_t subject_ask_many(Subject *subject, const Question *questions, size_t count,
                        Answer *const answers[]) {
    for (size_t i = 0; i < count; i++)
        if (!subject_can_be_asked(subject, &questions[i], answers[i]))
            return 0;
    return count > 0 && subject->methods->ask_many
               ? subject->methods->ask_many(subject, questions, count, answers)
               : 0;
}

void subject_restart(Subject *subject) {
    if (subject->methods->restart)
        subject->methods->restart(subject);
}

Subject *subject_clone(const Subject *subject) {
    return subject->methods->clone(subject);
}

void subject_close(Subject *subject) {
    if (subject)
        subject->methods->close(subject);
}
