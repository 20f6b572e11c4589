/* The move that an engine would play, which must be legal. */
#include "harness/questions/moves.h"

/* With no legal move, engines print anything: "0000", "a1a1" or their previous move. */
static void compare(Comparison *comparison) {
    const char *text = comparison->answer->text;
    Attempt attempt;
    char name[ARB_UCI_SIZE];
    comparison->judgement->compared = comparison->legal.count > 0 &&
                                      read_coordinates(&comparison->position, text, &attempt) &&
                                      attempt.from != attempt.to;
    if (comparison->judgement->compared &&
        listed_move(&comparison->position, &comparison->legal, text) == ARB_NO_MOVE)
        add_mismatch(comparison, MISMATCH_EXTRA,
                     attempt_write(&comparison->position, attempt, name), "", text);
}

const QuestionKind best_move_question = {.compare = compare, .turn = 40, .one_in = 1};
