/* A move in coordinates, which the subject must play if and only if it is legal. */
#include "harness/questions/input_moves.h"
#include "harness/questions/moves.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, question->test_case.length, criteria->reference, &state);
    if (choose_variation(criteria, &state, NOTATION_COORDINATES, question, random))
        return true;
    arb_store(&state, &position);
    const Scene scene = scene_of(&position);
    Attempt attempt = {0};
    if (!pick_attempt(&scene, false, random, &attempt))
        return false;
    if (attempt.promotion && random_one_in(random, 3))
        attempt.promotion = random_one_in(random, 2) ? ARB_NO_TYPE : ARB_KING;
    attempt_write(&position, attempt, question->text);
    if (attempt.castles && criteria->subject->spelling.castling == CASTLING_KING_TAKES_ROOK)
        arb_uci_write(arb_move_of(attempt.from, attempt.to, ARB_CASTLING), true, question->text);
    return true;
}

static arb_move move_named(const Comparison *comparison, const char *squares, int promotion) {
    char text[ARB_UCI_SIZE];
    snprintf(text, sizeof text, "%.4s%c", squares, promotion);
    return listed_move(&comparison->position, &comparison->legal, text);
}

/* Many libraries take a promotion that names no piece for a queen's. */
static void compare(Comparison *comparison) {
    const char *text = comparison->question->text;
    const size_t length = strlen(text);
    const arb_move move = length == 5
                              ? move_named(comparison, text, tolower((unsigned char)text[4]))
                              : listed_move(&comparison->position, &comparison->legal, text);
    const arb_move queening = length == 4 ? move_named(comparison, text, 'q') : ARB_NO_MOVE;
    if (move != ARB_NO_MOVE)
        compare_legal(comparison, NOTATION_COORDINATES, move);
    else if (queening == ARB_NO_MOVE || !has_played(comparison, queening))
        compare_illegal(comparison, move_named(comparison, text, '\0') != ARB_NO_MOVE);
}

const QuestionKind accepts_move_question = {.compare = compare,
                                            .choose = choose,
                                            .schedule = schedule_spellings,
                                            .turn = 50,
                                            .one_in = 3,
                                            .changes_game = true,
                                            .has_text = true};
