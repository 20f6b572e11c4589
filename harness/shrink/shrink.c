#include "harness/questions/question.h"
#include "harness/shrink/shrinker.h"
#include "harness/support/memory.h"

static const struct {
    bool (*run)(Shrinker *shrinker);
    bool changes_start;
    bool is_last_resort; /* tried only in a thorough round that has gained nothing yet */
} passes[] = {
    {pass_simplify_text, false, false}, {pass_start_later, true, false},
    {pass_end_sooner, false, false},    {pass_leave_out_moves, false, false},
    {pass_lower_counters, true, false}, {pass_remove_pieces, true, false},
    {pass_drop_fields, true, false},    {pass_remove_pairs, true, true},
    {pass_weaken_queens, true, true},   {pass_move_kings_away, true, true},
};

static bool may_change_start(const ShrinkGoal *goal, const Question *best) {
    const QuestionKind *kind = question_kind(best->topic);
    return goal->can_set_up(goal->context, &best->test_case) &&
           !(kind->keeps_start && kind->keeps_start(best));
}

void shrink(const ShrinkGoal *goal, Question *best) {
    Shrinker shrinker = {
        .goal = goal, .best = best, .is_ordinary = arb_is_ordinary(&best->test_case.start, NULL)};
    for (bool smaller = true; smaller && !is_spent(&shrinker);) {
        smaller = false;
        for (size_t i = 0; i < COUNT_OF(passes); i++)
            if ((!passes[i].changes_start || may_change_start(goal, best)) &&
                (!passes[i].is_last_resort || (goal->is_thorough && !smaller)))
                smaller |= passes[i].run(&shrinker);
    }
    case_free(&shrinker.candidate.test_case);
}
