/* Asking a question that a kind has chosen, and the questions that every run asks at set moments.
 */
#ifndef HARNESS_JUDGE_SCHEDULED_H
#define HARNESS_JUDGE_SCHEDULED_H

#include "harness/judge/failing.h"

/* Adds what fails to `list` and, unless it is NULL, what was tested to `cells`. The question owns
 * its case, and may be narrowed. False if the subject's process did not survive it. */
bool ask_chosen(const Session *session, Question *question, CellList *cells, FailingCaseList *list);

/* Asks each of the topic's plain texts that fits the case. The same result as ask_chosen. */
bool ask_plainly(const Session *session, const Case *test_case, Topic topic, CellList *cells,
                 FailingCaseList *list);

bool has_schedule(const Subject *subject);
void ask_scheduled(const Session *session, Moment moment, CellList *cells, FailingCaseList *list);

#endif
