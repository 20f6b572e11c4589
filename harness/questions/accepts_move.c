/* A move in coordinates, which the subject must play if and only if it is legal. */
#include "harness/questions/input_moves.h"
#include "harness/questions/moves.h"

#include <stdio.h>

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, question->test_case.length, criteria->reference, &state);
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

/* Many libraries take a promotion that names no piece for a queen's. */
static bool is_queened_by_default(const Comparison *comparison, Attempt attempt) {
    const Scene scene = scene_of(&comparison->position);
    char fen[ARB_FEN_SIZE];
    arb_position after;
    snprintf(fen, sizeof fen, "%s w", split_fen(comparison->answer->text).fields[FIELD_BOARD]);
    return ruling_of(&scene, attempt).feature == ILLEGAL_NO_PROMOTION &&
           (!arb_fen_parse(fen, ARB_STANDARD, &after, NULL, NULL) ||
            type_on(&after, attempt.to) == ARB_QUEEN);
}

static void compare(Comparison *comparison) {
    const char *text = comparison->question->text;
    const arb_move move = listed_move(&comparison->position, &comparison->legal, text);
    Attempt attempt = {0};
    if (move != ARB_NO_MOVE)
        compare_played(comparison, move);
    else if (comparison->answer->reply == REPLY_OK &&
             !(attempt_read(&comparison->position, text, &attempt) &&
               is_queened_by_default(comparison, attempt)))
        add_mismatch(comparison, MISMATCH_ACCEPTED, "", "rejected", "accepted");
}

const QuestionKind accepts_move_question = {.compare = compare,
                                            .choose = choose,
                                            .turn = 50,
                                            .one_in = 4,
                                            .changes_game = true,
                                            .has_text = true};
