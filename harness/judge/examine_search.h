/* Choosing the questions about one case for an engine that only searches. Each aims at a move, the
 * rarer the likelier, and is put so that the engine's choice shows whether it has that move. */
#ifndef HARNESS_JUDGE_EXAMINE_SEARCH_H
#define HARNESS_JUDGE_EXAMINE_SEARCH_H

#include "harness/judge/examine.h"
#include "harness/rules/situations.h"

/* As examine(). `shown` gets the cells of just those moves that the engine was shown to have, or to
 * refuse. Puzzles are made from the case only if the plan has no depth. */
void examine_search(const Session *session, const Case *whole, QuestionPlan *plan,
                    FailingCaseList *list, CellList *shown);

/* False where the subject only searches, and no choice of a move could show that situation. */
bool can_be_shown(const Session *session, SituationId id);

#endif
