/* The one baseline policy, of `check` and of campaigns. A baseline is an earlier JSON report. It
 * accepts a fault and not a name: each witness is asked again and classified anew, and whatever it
 * remembers as answered rightly must still be right. */
#ifndef HARNESS_FINDINGS_BASELINE_H
#define HARNESS_FINDINGS_BASELINE_H

#include "harness/findings/replay.h"

/* It starts as {0}. */
typedef struct {
    json_t *entries;      /* its findings and advice, as they are in the file */
    FindingList findings; /* the same, in the same order */
    QuestionList right;   /* empty in a report of the first release */
} Baseline;

/* False if the file is no report of a format that we know. `*line` is 0 for the file as a whole. */
bool baseline_load(const char *path, Baseline *baseline, Text *problem, uint64_t *line);
void baseline_free(Baseline *baseline);

/* Whether a clean replay says nothing about it, so that its id alone is accepted. */
bool baseline_goes_by_id(const Finding *stored);

/* Whether the id that a witness has on replay shows that its fault is wider than it was. */
bool baseline_id_has_widened(const char *stored, const char *now);

/* Adds a finding, with `was_right`, for each fault that shows where the baseline has a right
 * answer. */
void baseline_find_regressions(const Session *session, const Baseline *baseline,
                               FindingList *findings);

/* Of the questions that were answered rightly, those that a report should remember, as lines. */
StringList baseline_choose_right(const QuestionList *right, const FindingList *findings);

#endif
