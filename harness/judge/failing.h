/* A failing case: one mismatch, with the question that showed it. It owns its case. */
#ifndef HARNESS_JUDGE_FAILING_H
#define HARNESS_JUDGE_FAILING_H

#include "harness/judge/session.h"

typedef struct {
    Question question;
    Mismatch mismatch;
    arb_position previous;  /* what the subject had been asked about just before */
    Subject *path;          /* which of the subject's paths it was, or NULL */
    uint64_t answer_number; /* the same for the mismatches of one answer */
    bool continued;         /* it was asked without sending the game again */
    QuestionLog *before;    /* all that its process had been asked; only a list holds this */
} FailingCase;

typedef struct {
    FailingCase *items;
    size_t count, capacity;
} FailingCaseList;

void failing_copy(FailingCase *copy, const FailingCase *failing);
void failing_free(FailingCase *failing);
void failing_list_clear(FailingCaseList *list);
void failing_list_free(FailingCaseList *list);

/* Adds the leading mismatches of the session's latest question. */
void failing_list_add(FailingCaseList *list, const Session *session, const Question *question,
                      const Judgement *judgement);

#endif
