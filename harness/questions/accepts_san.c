/* A move in SAN, which the subject must play if and only if it names one legal move. */
#include "harness/questions/input_moves.h"

#include <stdio.h>

/* With no disambiguation, so that a twin makes it ambiguous. */
static void write_plain_san(const Scene *scene, Attempt attempt, char *text, size_t size) {
    static const char *const letters[] = {"", "", "N", "B", "R", "Q", "K"};
    const arb_piece_type type = type_on(scene->position, attempt.from);
    const bool changes_file = arb_file_of(attempt.from) != arb_file_of(attempt.to);
    const bool captures = type == ARB_PAWN ? changes_file : scene->position->board[attempt.to] != 0;
    if (attempt.castles)
        snprintf(text, size, attempt.to > attempt.from ? "O-O" : "O-O-O");
    else
        snprintf(text, size, "%s%.*s%s%s%s%s", letters[type], type == ARB_PAWN && captures,
                 square_name(attempt.from), captures ? "x" : "", square_name(attempt.to),
                 attempt.promotion ? "=" : "", letters[attempt.promotion]);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    arb_state state;
    arb_position position;
    case_state_at(&question->test_case, question->test_case.length, criteria->reference, &state);
    arb_store(&state, &position);
    const Scene scene = scene_of(&position);
    Attempt attempt = {0};
    if (!pick_attempt(&scene, true, random, &attempt))
        return false;
    attempt_write(&position, attempt, question->text);
    arb_move move;
    if (arb_uci_read(&state, question->text, &move, NULL) &&
        !(has_twin(&scene, attempt) && random_one_in(random, 2)))
        arb_san_write(&state, move, ARB_ENGLISH, question->text);
    else
        write_plain_san(&scene, attempt, question->text, sizeof question->text);
    conventions_spell_san(criteria->conventions, question->text);
    return true;
}

static void compare(Comparison *comparison) {
    const char *text = comparison->question->text;
    arb_move move;
    char san[ARB_SAN_SIZE];
    if (!arb_move_read(&comparison->state, text, ARB_ENGLISH, &move, NULL)) {
        if (comparison->answer->reply == REPLY_OK)
            add_mismatch(comparison, MISMATCH_ACCEPTED, "", "rejected", "accepted");
    } else if (conventions_match_san(comparison->criteria->conventions,
                                     arb_san_write(&comparison->state, move, ARB_ENGLISH, san),
                                     text)) {
        compare_played(comparison, move);
    } else {
        comparison->judgement->compared = false; /* readable, but a strict reader may refuse it */
    }
}

const QuestionKind accepts_san_question = {.compare = compare,
                                           .choose = choose,
                                           .turn = 60,
                                           .one_in = 4,
                                           .changes_game = true,
                                           .has_text = true};
