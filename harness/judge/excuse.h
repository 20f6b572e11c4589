/* A reason not to count a mismatch, such as that an older build has it too. */
#ifndef HARNESS_JUDGE_EXCUSE_H
#define HARNESS_JUDGE_EXCUSE_H

#include "harness/questions/mismatch.h"

/* {0} excuses nothing. */
typedef struct {
    bool (*covers)(void *context, const Question *question, const Mismatch *mismatch);
    void *context;
} Excuse;

static inline bool is_excused(const Excuse *excuse, const Question *question,
                              const Mismatch *mismatch) {
    return excuse->covers && excuse->covers(excuse->context, question, mismatch);
}

#endif
