/* How likely a case is to show a fault that the earlier cases did not.
 *
 * A fault in a situation may depend on any of its axes: on the colour alone, on the wing and the
 * piece, on all three or on none. So a cell belongs to eight *groups*, one for each choice of axes,
 * and a case is worth most when it is in groups that are wide and seldom met. */
#ifndef HARNESS_CASES_GENERATE_NOVELTY_H
#define HARNESS_CASES_GENERATE_NOVELTY_H

#include "harness/cases/generate/generator.h"

enum { MOST_GROUPS_OF_A_CASE = 1024 };

typedef struct {
    size_t count;
    uint16_t groups[MOST_GROUPS_OF_A_CASE]; /* each once */
} GroupList;

typedef struct Novelty Novelty;

/* Situations that the subject cannot be asked about are worth nothing. The caller frees it. */
Novelty *novelty_new(const Reach *reach);

void novelty_list_groups(const Novelty *novelty, const Case *test_case, GroupList *list);

/* It never grows as cases are noted. */
uint64_t novelty_worth(const Novelty *novelty, const GroupList *list);

void novelty_note(Novelty *novelty, const GroupList *list);

/* Of a situation: the worth of its best cell, and how many of its cells no case has had. */
uint64_t novelty_best_worth(Novelty *novelty, SituationId id);
unsigned novelty_unseen(const Novelty *novelty, SituationId id);

#endif
