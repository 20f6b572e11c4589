/* The move that an engine would play, which must be legal. With a text, it is to choose among those
 * moves. judge/choices.c has what can only be told from several searches. */
#include "harness/questions/moves.h"

#include <stdio.h>
#include <string.h>

/* The first move of the text must be one of a piece of the side to move. */
static bool fits(const Question *question) {
    if (!*question->text)
        return true;
    const arb_position end = case_end(&question->test_case);
    char first[MOVE_TEXT_SIZE] = "";
    Attempt attempt;
    sscanf(question->text, "%15s", first);
    return attempt_read(&end, first, &attempt) && color_is_on(&end, attempt.from, arb_turn(&end));
}

/* With no legal move, engines print anything: "0000", "a1a1" or their previous move. */
static void compare(Comparison *comparison) {
    const char *text = comparison->answer->text, *allowed = comparison->question->text;
    const arb_position *position = &comparison->position;
    Attempt attempt;
    char name[ARB_UCI_SIZE];
    comparison->judgement->compared = comparison->legal.count > 0 && (*text || *allowed);
    if (!comparison->judgement->compared || !*text ||
        listed_move(position, &comparison->legal, text) != ARB_NO_MOVE)
        return;
    const bool is_readable = read_coordinates(position, text, &attempt);
    const char *focus = is_readable ? attempt_write(position, attempt, name) : text;
    /* When it may play none of the moves, what else it says is as open as in a finished game. */
    if (!*allowed || strstr(allowed, focus))
        add_mismatch(comparison, MISMATCH_EXTRA, focus, "", text);
}

const QuestionKind best_move_question = {
    .compare = compare, .fits = fits, .recipes = "nothing, or the move to try"};
