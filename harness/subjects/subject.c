#include "harness/subjects/subject.h"

#include "harness/subjects/answer.h"
#include "harness/support/system.h"

bool subject_can_start(const Subject *subject, const Case *line) {
    return (subject->chess960 || !line->start.chess960) &&
           (subject->loads_fen || case_is_from_start(line));
}

static bool can_be_asked(const Subject *subject, const Question *question) {
    const Case *line = question->line;
    if (!subject_answers(subject, question->topic))
        return false;
    if (question->topic == ASK_ACCEPTS_FEN)
        return true;
    return subject_can_start(subject, line) && (subject->plays_moves || line->length == 0);
}

void subject_ask(Subject *subject, const Question *question, Answer *answer) {
    answer_reset(answer);
    if (!can_be_asked(subject, question))
        answer->reply = REPLY_UNSUPPORTED;
    else if (!subject->backend && interrupted())
        answer->reply = REPLY_INTERRUPTED;
    else
        subject->methods->ask(subject, question, answer);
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
