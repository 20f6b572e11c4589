#include "harness/judge/failing.h"

#include "harness/support/memory.h"

#include <stdlib.h>

void failing_copy(FailingCase *copy, const FailingCase *failing) {
    const Question owned = copy->question;
    *copy = *failing;
    copy->question = owned;
    copy->before = NULL;
    question_copy(&copy->question, &failing->question);
}

void failing_free(FailingCase *failing) {
    case_free(&failing->question.test_case);
    log_release(failing->before);
}

void failing_list_clear(FailingCaseList *list) {
    while (list->count > 0)
        failing_free(&list->items[--list->count]);
}

void failing_list_free(FailingCaseList *list) {
    failing_list_clear(list);
    free(list->items);
    *list = (FailingCaseList){0};
}

static Subject *path_of(const Session *session) {
    for (Subject *const *path = bitboard_paths(); *path; path++)
        if (*path == session->subject)
            return *path;
    return NULL;
}

void failing_list_add(FailingCaseList *list, const Session *session, const Question *question,
                      const Judgement *judgement) {
    for (size_t i = 0; i < judgement->count; i++) {
        const Mismatch *mismatch = &judgement->mismatches[i];
        if (leading_mismatch(judgement, mismatch) != mismatch)
            continue;
        list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
        FailingCase *failing = &list->items[list->count++];
        *failing = (FailingCase){.mismatch = *mismatch,
                                 .previous = session->history->previous,
                                 .before = log_hold(session->history->before_mismatch),
                                 .continued = question->continues,
                                 .path = path_of(session),
                                 .answer_number = session->ledger->questions};
        question_copy(&failing->question, question);
        failing->question.continues = false;
    }
}
