/* Makes a question's case smaller for as long as a predicate holds. It knows nothing of subjects,
 * or of why a case fails. */
#ifndef HARNESS_SHRINK_SHRINK_H
#define HARNESS_SHRINK_SHRINK_H

#include "harness/subjects/subject.h"

typedef struct {
    /* May make `candidate` simpler still. After true, the candidate is the new `best`. */
    bool (*still_fails)(void *context, const Question *best, Question *candidate);
    bool (*is_spent)(void *context);
    /* Whether the case may be given another start position. */
    bool (*can_set_up)(void *context, const Case *test_case);
    void *context;
    const arb_backend *backend; /* decides which moves are legal */
    bool is_thorough;           /* also tries the passes that cost much and gain little */
} ShrinkGoal;

/* A case that starts from an ordinary position goes on doing so. */
void shrink(const ShrinkGoal *goal, Question *best);

#endif
