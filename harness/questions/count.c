/* Perft: a total and, from a subject that divides, the first moves. */
#include "harness/questions/moves.h"

#include <inttypes.h>
#include <stdio.h>

static void compare(Comparison *comparison) {
    Judgement *judgement = comparison->judgement;
    const uint64_t total = comparison->answer->total;
    if (comparison->answer->divided)
        compare_moves(comparison);
    if (comparison->question->depth == 1 && judgement->count > 0)
        return;
    /* Deeper down a divide only raises suspicion, and may leave out moves with nothing below. */
    bool suspect = false;
    for (size_t i = 0; i < judgement->count; i++)
        suspect |= judgement->mismatches[i].kind != MISMATCH_MISSING;
    judgement->count = 0;
    if (total == comparison->nodes && !suspect)
        return;
    char expected[24], actual[24];
    snprintf(expected, sizeof expected, "%" PRIu64, comparison->nodes);
    snprintf(actual, sizeof actual, "%" PRIu64, total);
    add_mismatch(comparison, total < comparison->nodes ? MISMATCH_TOO_FEW : MISMATCH_TOO_MANY, "",
                 expected, actual);
}

const QuestionKind count_question = {.compare = compare, .has_depth = true, .lists_moves = true};
