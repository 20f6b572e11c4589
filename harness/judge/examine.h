/* Choosing the questions about one case, and asking them. */
#ifndef HARNESS_JUDGE_EXAMINE_H
#define HARNESS_JUDGE_EXAMINE_H

#include "harness/judge/failing.h"

/* How much to ask at the end of a case. */
typedef struct {
    unsigned depth; /* 0: the deepest count that stays near `budget` nodes */
    uint64_t budget;
    unsigned topics;      /* bits by Topic: asked for certain; the others now and then */
    bool continues;       /* the last case examined was an earlier ply of this one */
    bool offers_are_dear; /* each move that is refused costs a new process, so few are offered */
    Random random;
    CellList *cells; /* if not NULL, gets the cells that the questions themselves test */
} QuestionPlan;

/* Returns the topics whose answers were compared, as bits. A subject that walks is examined at
 * every ply of the case, on one of its paths if it has any. */
unsigned examine(const Session *session, const Case *test_case, QuestionPlan *plan,
                 FailingCaseList *list);

/* Asks for one count, or for the moves at each position of the tree. True if it agreed. */
bool examine_count(const Session *session, const Case *test_case, unsigned depth, uint64_t nodes,
                   QuestionPlan *plan, FailingCaseList *list);

#endif
