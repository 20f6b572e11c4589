#include "harness/judge/sighting.h"

#include "harness/judge/cause.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OF_ONE_ANSWER = 8 };

void sighting_copy(Sighting *copy, const Sighting *sighting) {
    question_copy(&copy->question, &sighting->question);
    copy->flaw = sighting->flaw;
    copy->previous = sighting->previous;
    copy->backend = sighting->backend;
}

void sighting_list_clear(SightingList *list) {
    while (list->count > 0)
        case_free(&list->items[--list->count].question.test_case);
}

void sighting_list_free(SightingList *list) {
    sighting_list_clear(list);
    free(list->items);
    *list = (SightingList){0};
}

const Flaw *same_flaw(const Judgement *judgement, const Flaw *flaw) {
    for (size_t i = 0; i < judgement->count; i++) {
        const Flaw *other = &judgement->flaws[i];
        if (other->kind == flaw->kind && strcmp(other->focus, flaw->focus) == 0 &&
            (flaw->kind != FLAW_STATUS || strcmp(other->actual, flaw->actual) == 0))
            return other;
    }
    return NULL;
}

const Flaw *leading_flaw(const Judgement *judgement, const Flaw *flaw) {
    for (size_t i = 0; i < judgement->count && flaw->kind <= FLAW_DUPLICATE; i++)
        if (judgement->flaws[i].kind == flaw->kind &&
            strncmp(judgement->flaws[i].focus, flaw->focus, 4) == 0)
            return &judgement->flaws[i];
    return flaw;
}

void collect(const Session *session, const Question *question, SightingList *list) {
    const Judgement *judgement = &session->judgement;
    char ids[MOST_OF_ONE_ANSWER][CAUSE_ID_SIZE];
    size_t id_count = 0;
    for (size_t i = 0; i < judgement->count && id_count < MOST_OF_ONE_ANSWER; i++) {
        if (leading_flaw(judgement, &judgement->flaws[i]) != &judgement->flaws[i])
            continue;
        const Cause cause = apparent_cause(session, question, &judgement->flaws[i]);
        size_t known = 0;
        while (known < id_count && strcmp(ids[known], cause.id) != 0)
            known++;
        if (known < id_count)
            continue;
        memcpy(ids[id_count++], cause.id, sizeof cause.id);
        list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
        Sighting *sighting = &list->items[list->count++];
        *sighting = (Sighting){.flaw = judgement->flaws[i],
                               .previous = session->previous,
                               .backend = session->subject->backend};
        question_copy(&sighting->question, question);
    }
}
