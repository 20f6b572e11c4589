#include "harness/judge/scheduled.h"

#include "harness/subjects/adapter.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <string.h>

bool ask_chosen(const Session *session, Question *question, CellList *cells,
                FailingCaseList *list) {
    const QuestionKind *kind = question_kind(question->topic);
    Response response;
    const Judgement *judgement = ask(session, question, &response);
    if (cells && kind->cover && judgement->compared)
        kind->cover(question, cells);
    if (kind->narrow && judgement->count > 0 && kind->narrow(question, judgement->mismatches))
        ask(session, question, &response);
    failing_list_add(list, session, question, judgement);
    return reply_is_survived(response.answer.reply);
}

bool ask_plainly(const Session *session, const Case *test_case, Topic topic, CellList *cells,
                 FailingCaseList *list) {
    const QuestionKind *kind = question_kind(topic);
    bool survives = true;
    for (size_t i = 0; i < COUNT_OF(kind->plain_texts) && kind->plain_texts[i] && survives; i++) {
        Question question = {.topic = topic, .depth = 1};
        SAY(question.text, "%s", kind->plain_texts[i]);
        case_copy(&question.test_case, test_case);
        if (question_fits(&question) &&
            (strcmp(question.text, "undo") != 0 || adapter_knows(session->subject, REQUEST_UNDO)))
            survives = ask_chosen(session, &question, cells, list);
        case_free(&question.test_case);
    }
    return survives;
}

bool has_schedule(const Subject *subject) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (question_kind(topic)->schedule && subject_answers(subject, topic))
            return true;
    return false;
}

void ask_scheduled(const Session *session, Moment moment, CellList *cells, FailingCaseList *list) {
    const Criteria criteria = session_criteria(session);
    for (Topic topic = 0; topic < TOPIC_COUNT && !interrupted(); topic++) {
        const QuestionKind *kind = question_kind(topic);
        if (!kind->schedule || !subject_answers(session->subject, topic))
            continue;
        Question question = {.topic = topic, .depth = 1};
        if (kind->schedule(&criteria, &question, moment) &&
            session_takes(session, &question.test_case))
            ask_chosen(session, &question, cells, list);
        case_free(&question.test_case);
    }
}
