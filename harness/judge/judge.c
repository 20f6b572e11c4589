#include "harness/judge/judge.h"

#include "harness/questions/conversation.h"
#include "harness/rules/history.h"

#include <arbiter/position.h>

static void begin_comparing(Comparison *comparison) {
    const Case *test_case = &comparison->question->test_case;
    case_state_at(test_case, test_case->length, comparison->criteria->reference,
                  &comparison->state);
    arb_store(&comparison->state, &comparison->position);
    arb_legal_moves(&comparison->state, &comparison->legal);
    comparison->judgement->compared = true;
    comparison->judgement->position = comparison->position;
}

/* Whether all that is wrong is that the subject will not play on. */
static bool only_declines(const QuestionKind *kind, const Answer *answer) {
    if (answer->reply == REPLY_REJECTED)
        return !kind->ignores_case;
    return answer->reply == REPLY_OK && kind->lists_moves && answer->listed_count == 0 &&
           answer->total == 0;
}

void judge(const Criteria *criteria, const Question *question, const Answer *answer, uint64_t nodes,
           Judgement *judgement) {
    static const struct {
        Reply reply;
        MismatchKind kind;
    } failures[] = {{REPLY_THREW, MISMATCH_THREW},
                    {REPLY_CRASHED, MISMATCH_CRASHED},
                    {REPLY_HUNG, MISMATCH_HUNG},
                    {REPLY_GARBLED, MISMATCH_GARBLED}};
    const QuestionKind *kind = question_kind(question->topic);
    Comparison comparison = {.criteria = criteria,
                             .question = question,
                             .answer = answer,
                             .nodes = nodes,
                             .judgement = judgement};
    judgement->compared = judgement->excused = false;
    judgement->count = 0;
    const bool refused_text = answer->reply == REPLY_REJECTED && kind->has_text &&
                              (answer->case_accepted || kind->ignores_case);
    if (answer->reply == REPLY_OK || refused_text) {
        begin_comparing(&comparison);
        kind->compare(&comparison);
    } else if (answer->reply == REPLY_REJECTED) {
        add_mismatch(&comparison, MISMATCH_REFUSED_CASE, "", "", answer->text);
    }
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++)
        if (answer->reply == failures[i].reply)
            add_mismatch(&comparison, failures[i].kind, answer->failure, "", answer->text);

    if (judgement->count > 0 && only_declines(kind, answer) &&
        has_been_drawn(&question->test_case)) {
        judgement->count = 0;
        judgement->compared = false;
        judgement->excused = true;
    }
}

static Conversation begin_conversation(const Criteria *criteria, Subject *subject,
                                       const Question *question, Answer *answer,
                                       Judgement *judgement) {
    Conversation conversation = {
        {criteria, question, answer, .judgement = judgement}, subject, answer, question->continues};
    judgement->excused = false;
    judgement->count = 0;
    begin_comparing(&conversation.comparison);
    return conversation;
}

void judge_conversation(const Criteria *criteria, Subject *subject, const Question *question,
                        Answer *answer, Judgement *judgement) {
    const QuestionKind *kind = question_kind(question->topic);
    if (subject_can_be_asked(subject, question, answer)) {
        Conversation conversation =
            begin_conversation(criteria, subject, question, answer, judgement);
        kind->converse(&conversation);
    }
    if (answer->reply != REPLY_OK)
        judge(criteria, question, answer, 0, judgement);
}

void learn_habits(const Criteria *criteria, Subject *subject, double timeout,
                  Conventions *conventions) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const Question question = {topic, {.start = arb_start_position()}, .timeout = timeout};
        Answer answer;
        Judgement judgement;
        if (question_kind(topic)->learn && subject_can_be_asked(subject, &question, &answer)) {
            Conversation conversation =
                begin_conversation(criteria, subject, &question, &answer, &judgement);
            question_kind(topic)->learn(&conversation, conventions);
        }
    }
}
