/* A simpler text, as the question's own kind proposes them. */
#include "harness/questions/question.h"
#include "harness/shrink/shrinker.h"

bool pass_simplify_text(Shrinker *shrinker) {
    const QuestionKind *kind = question_kind(shrinker->best->topic);
    bool is_simpler = false;
    for (unsigned nth = 0; kind->simplify && !is_spent(shrinker);) {
        question_copy(&shrinker->candidate, shrinker->best);
        if (!kind->simplify(&shrinker->candidate, nth))
            break;
        const bool is_kept = try_candidate(shrinker);
        nth = is_kept ? 0 : nth + 1;
        is_simpler |= is_kept;
    }
    return is_simpler;
}
