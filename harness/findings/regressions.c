/* What a baseline remembers as right: choosing it, and asking it again. */
#include "harness/findings/baseline.h"
#include "harness/findings/diagnose.h"
#include "harness/findings/intermittent.h"
#include "harness/judge/examine.h"
#include "harness/judge/scheduled.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIAGNOSED = 8, TIMES_A_CELL = 2, TIMES_A_CELL_AT_RISK = 16, MOST_REMEMBERED = 8000 };

static bool was_wrong(const Question *remembered, const Mismatch *mismatch) {
    return !topic_takes_text(remembered->topic) && *mismatch->focus &&
           strstr(remembered->text, mismatch->focus) && !mismatch_is_failure(mismatch->kind);
}

static void ask_again(const Session *session, const Question *right, FailingCaseList *list) {
    Question question = {0};
    question_copy(&question, right);
    if (!topic_takes_text(question.topic))
        *question.text = '\0';
    if (question.topic == ASK_COUNT)
        examine_count(session, &question.test_case, question.depth,
                      reference_count(session, &question.test_case, question.depth),
                      &(QuestionPlan){0}, list);
    else
        ask_chosen(session, &question, NULL, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (was_wrong(right, &list->items[i].mismatch))
            failing_free(&list->items[i]);
        else
            list->items[kept++] = list->items[i];
    list->count = kept;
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

/* Whether one article contains the other, or both are parts of one: 3.8.2.1 and 3.8.2.2. */
static bool are_close(const char *one, const char *other) {
    const size_t shared = sizeof "3.8.2" - 1;
    return strncmp(one, other, shared) == 0 || starts_with(one, other) || starts_with(other, one);
}

/* How many questions to remember for each cell: more near the Laws that the findings break. */
static void set_quotas(const FindingList *findings, uint8_t quotas[MAX_CELLS]) {
    for (SituationId id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at(id);
        bool is_at_risk = false;
        for (size_t i = 0; i < findings->count; i++)
            is_at_risk |= findings->items[i].rule &&
                          are_close(findings->items[i].rule, law_article(situation->law));
        memset(quotas + situation->first_cell, is_at_risk ? TIMES_A_CELL_AT_RISK : TIMES_A_CELL,
               situation->cell_count);
    }
}

static bool fills_a_quota(const Case *test_case, uint8_t quotas[MAX_CELLS]) {
    CellList cells;
    bool counted[MAX_CELLS] = {false}, fills = false;
    coverage_observe(test_case, &cells);
    for (size_t i = 0; i < cells.count; i++) {
        const uint16_t cell = cells.cells[i];
        if (quotas[cell] > 0 && !counted[cell]) {
            quotas[cell]--;
            fills = counted[cell] = true;
        }
    }
    return fills;
}

StringList baseline_choose_right(const QuestionList *right, const FindingList *findings) {
    StringList lines = {0};
    const unsigned topics = topics_at_risk(findings);
    uint8_t(*quotas)[MAX_CELLS] = allocate(TOPIC_COUNT, sizeof *quotas);
    for (Topic topic = 0; topic < TOPIC_COUNT && right->count > 0; topic++)
        set_quotas(findings, quotas[topic]);
    json_t *chosen = json_object();
    for (size_t i = 0; i < right->count && lines.count < MOST_REMEMBERED; i++) {
        Question question = right->items[i];
        if (!(topics >> question.topic & 1))
            continue;
        question.continues = false;
        char *line = question_line(&question);
        /* A question with a text is about that text, which no cell tells apart. */
        if (!json_object_get(chosen, line) &&
            (topic_takes_text(question.topic) ||
             fills_a_quota(&question.test_case, quotas[question.topic])) &&
            json_object_set_new(chosen, line, json_true()) == 0)
            string_list_add(&lines, line);
        free(line);
    }
    json_decref(chosen);
    free(quotas);
    return lines;
}
