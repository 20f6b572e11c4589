#include "harness/questions/mismatch.h"

#include <string.h>

const Mismatch *same_mismatch(const Judgement *judgement, const Mismatch *mismatch) {
    for (size_t i = 0; i < judgement->count; i++) {
        const Mismatch *other = &judgement->mismatches[i];
        if (other->kind == mismatch->kind && strcmp(other->focus, mismatch->focus) == 0 &&
            (mismatch->kind != MISMATCH_STATUS || strcmp(other->actual, mismatch->actual) == 0))
            return other;
    }
    return NULL;
}

const Mismatch *leading_mismatch(const Judgement *judgement, const Mismatch *mismatch) {
    for (size_t i = 0; i < judgement->count && mismatch_is_listed(mismatch->kind); i++)
        if (judgement->mismatches[i].kind == mismatch->kind &&
            strncmp(judgement->mismatches[i].focus, mismatch->focus, 4) == 0)
            return &judgement->mismatches[i];
    return mismatch;
}
