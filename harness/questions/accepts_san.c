/* A move in SAN, which the subject must play if and only if it names one legal move. */
#include "harness/questions/input_moves.h"

#include <stdio.h>
#include <string.h>

void write_plain_san(const Scene *scene, Attempt attempt, char *text, size_t size) {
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
    if (choose_variation(criteria, &state, NOTATION_SAN, question, random))
        return true;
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

/* The legal move that the first `length` letters of `text` name, with `suffix` after them. */
static arb_move move_named(const Comparison *comparison, const char *text, size_t length,
                           const char *suffix) {
    char changed[ARB_FEN_SIZE];
    arb_move move;
    snprintf(changed, sizeof changed, "%.*s%s", (int)length, text, suffix);
    return arb_move_read(&comparison->state, changed, ARB_ENGLISH, &move, NULL) ? move
                                                                                : ARB_NO_MOVE;
}

/* A needless promotion, a bishop in lower case, or castling as the king's move. */
static bool hints_at_a_move(const Comparison *comparison, const char *text) {
    const char *king =
        square_name(arb_king_square(&comparison->position, arb_turn(&comparison->position)));
    return move_named(comparison, text, strcspn(text, "="), "") != ARB_NO_MOVE ||
           (*text == 'b' && move_named(comparison, "B", 1, text + 1) != ARB_NO_MOVE) ||
           (*text == 'K' && move_named(comparison, king, 2, text + 1) != ARB_NO_MOVE);
}

/* Many libraries take a promotion that names no piece for a queen's. */
static void compare(Comparison *comparison) {
    const char *text = comparison->question->text;
    arb_move move;
    arb_error error;
    if (arb_move_read(&comparison->state, text, ARB_ENGLISH, &move, &error)) {
        compare_legal(comparison, NOTATION_SAN, move);
        return;
    }
    const arb_move queening = move_named(comparison, text, strcspn(text, "+#"), "Q");
    if (queening == ARB_NO_MOVE || !has_played(comparison, queening))
        compare_illegal(comparison,
                        error.code == ARB_ERROR_SYNTAX || hints_at_a_move(comparison, text));
}

const QuestionKind accepts_san_question = {.compare = compare,
                                           .choose = choose,
                                           .schedule = schedule_spellings,
                                           .turn = 60,
                                           .one_in = 2,
                                           .changes_game = true,
                                           .has_text = true};
