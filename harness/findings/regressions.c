/* What a baseline remembers as right: choosing it, and asking it again. */
#include "harness/findings/baseline.h"
#include "harness/findings/diagnose.h"
#include "harness/findings/intermittent.h"
#include "harness/judge/examine.h"
#include "harness/judge/scheduled.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIAGNOSED = 8, TIMES_A_CELL = 2, MOST_REMEMBERED = 5000 };

static void ask_again(const Session *session, const Question *right, FailingCaseList *list) {
    Question question = {0};
    question_copy(&question, right);
    if (question.topic == ASK_COUNT)
        examine_count(session, &question.test_case, question.depth,
                      reference_count(session, &question.test_case, question.depth),
                      &(QuestionPlan){0}, list);
    else
        ask_chosen(session, &question, NULL, list);
    keep_distinct_causes(session, list, 0);
    case_free(&question.test_case);
}

static void diagnose_regression(const Session *session, const Question *right,
                                const FailingCase *failing, FindingList *findings) {
    Ledger scratch = {0};
    Session aside = *session;
    aside.ledger = &scratch;
    aside.answered_rightly = NULL;
    Finding *finding = diagnose(&aside, failing, findings);
    /* What needs luck or history may have been right by chance. */
    if (finding && !finding->was_right && !finding_is_intermittent(finding))
        finding->was_right = question_line(right);
    if (finding)
        finding->sightings++;
}

void baseline_find_regressions(const Session *session, const Baseline *baseline,
                               FindingList *findings) {
    FailingCaseList list = {0};
    StringList causes = {0};
    bool has_hung = false;
    for (size_t i = 0; i < baseline->right.count && causes.count < MOST_DIAGNOSED && !has_hung &&
                       !must_give_up(session);
         i++) {
        const Question *right = &baseline->right.items[i];
        if (subject_answers(session->subject, right->topic))
            ask_again(session, right, &list);
        for (size_t j = 0; j < list.count; j++) {
            const FailingCase *failing = &list.items[j];
            const Cause cause = apparent_cause(session, &failing->question, &failing->mismatch);
            has_hung |= cause.kind == KIND_HANG;
            if (string_list_has(&causes, cause.id))
                continue;
            string_list_add(&causes, cause.id);
            diagnose_regression(session, right, failing, findings);
        }
        failing_list_clear(&list);
    }
    failing_list_free(&list);
    string_list_free(&causes);
}

/* A fault can hide behind a finding only on that finding's topic, or in the moves. */
static unsigned topics_at_risk(const FindingList *findings) {
    unsigned topics = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].blame == BLAME_SUBJECT)
            topics |= 1u << findings->items[i].topic | 1u << ASK_MOVES | 1u << ASK_COUNT;
    return topics;
}

/* For each cell of rule coverage the first few questions that had it, on each topic. A question
 * with a text is about that text, which no cell tells apart. */
StringList baseline_choose_right(const QuestionList *right, const FindingList *findings) {
    StringList lines = {0};
    const unsigned topics = topics_at_risk(findings);
    uint8_t(*times)[MAX_CELLS] = allocate(TOPIC_COUNT, sizeof *times);
    json_t *chosen = json_object();
    for (size_t i = 0; i < right->count && lines.count < MOST_REMEMBERED; i++) {
        Question question = right->items[i];
        if (!(topics >> question.topic & 1))
            continue;
        question.continues = false;
        char *line = question_line(&question);
        CellList cells = {0};
        bool is_new = false;
        if (!json_object_get(chosen, line)) {
            coverage_observe(&question.test_case, &cells);
            is_new = *question.text;
        }
        for (size_t cell = 0; cell < cells.count; cell++)
            is_new |= times[question.topic][cells.cells[cell]] < TIMES_A_CELL;
        uint8_t before[MAX_CELLS];
        memcpy(before, times[question.topic], sizeof before);
        for (size_t cell = 0; cell < cells.count; cell++)
            if (before[cells.cells[cell]] < TIMES_A_CELL)
                times[question.topic][cells.cells[cell]] = before[cells.cells[cell]] + 1;
        if (is_new && json_object_set_new(chosen, line, json_true()) == 0)
            string_list_add(&lines, line);
        free(line);
    }
    json_decref(chosen);
    free(times);
    return lines;
}
