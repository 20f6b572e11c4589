/* The FEN after taking back the last moves. */
#include "harness/questions/position.h"

enum { MOST_TAKEN_BACK = 3 };

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    (void)criteria;
    const size_t length = question->test_case.length;
    const int most = length < MOST_TAKEN_BACK ? (int)length : MOST_TAKEN_BACK;
    question->depth = (unsigned)random_between(random, 1, most ? most : 1);
    return most > 0;
}

static bool fits(const Question *question) {
    return question->depth <= question->test_case.length;
}

static void compare(Comparison *comparison) {
    compare_fen(comparison, comparison->question->test_case.length - comparison->question->depth);
}

const QuestionKind undo_question = {.compare = compare,
                                    .choose = choose,
                                    .fits = fits,
                                    .turn = 70,
                                    .one_in = 3,
                                    .changes_game = true,
                                    .has_depth = true};
