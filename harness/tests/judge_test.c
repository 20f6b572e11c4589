/* The judge on its own: a question and a written answer go in, with no subject process. */
#include "harness/judge/judge.h"
#include "harness/subjects/answer.h"
#include "harness/tests/asking.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define CASTLING "4k3/8/8/8/8/8/8/4K2R w K - 0 1"

static Answer answer;
static Conventions conventions;

static const Judgement *judged(Question question, uint64_t nodes) {
    static Judgement judgement;
    const Subject subject = subject_blank(&(SubjectSpec){.target = "none"});
    judge(&(Criteria){&subject, arb_mailbox(), &conventions}, &question, &answer, nodes,
          &judgement);
    return &judgement;
}

static void list(const char *moves) {
    answer_reset(&answer);
    for (size_t length; (length = strcspn(moves, " ")) > 0; moves += length + !!moves[length])
        answer_list(&answer, moves, length);
}

static void assert_only(const Judgement *judgement, MismatchKind kind, const char *focus) {
    cr_assert_eq(judgement->count, 1);
    cr_assert_eq(judgement->mismatches[0].kind, kind);
    cr_assert_str_eq(judgement->mismatches[0].focus, focus);
}

Test(judge, holds_a_list_to_the_legal_moves_in_any_order_and_notation) {
    const Question question = {ASK_MOVES, *case_of(THREE_PIECES, "")};
    list("a2a4 Kb1 a1b2 a3");
    cr_assert(judged(question, 0)->compared && judged(question, 0)->count == 0);
    list("a2a4 a1b1 a1b2");
    assert_only(judged(question, 0), MISMATCH_MISSING, "a2a3");
    list("a2a3 a2a4 a1b1 a1b2 a2a5");
    assert_only(judged(question, 0), MISMATCH_EXTRA, "a2a5");
    list("a2a3 a2a4 a1b1 a1b2 a1b2");
    assert_only(judged(question, 0), MISMATCH_DUPLICATE, "a1b2");
}

Test(judge, holds_a_total_to_the_references) {
    answer.total = 399;
    assert_only(judged((Question){ASK_COUNT, *case_of(ARB_START_FEN, ""), 2}, 400),
                MISMATCH_TOO_FEW, "");
}

Test(judge, names_the_wrong_field_of_a_fen) {
    strcpy(answer.text, "4k3/8/8/8/8/8/8/4K1R1 b K - 1 1");
    assert_only(judged((Question){ASK_POSITION, *case_of(CASTLING, "h1g1")}, 0), MISMATCH_FIELD,
                "rights");
}

Test(judge, allows_either_en_passant_field_until_the_convention_is_known) {
    const Question question = {ASK_POSITION, *case_of(THREE_PIECES, "a2a4")};
    strcpy(answer.text, "7k/8/8/8/P7/8/8/K7 b - - 0 1");
    cr_assert_eq(judged(question, 0)->count, 0);
    conventions = (Conventions){.en_passant_known = true, .en_passant = ARB_EP_ALWAYS};
    assert_only(judged(question, 0), MISMATCH_FIELD, "en-passant");
}

Test(judge, tells_a_refused_move_from_a_refused_case) {
    const Question question = {ASK_ACCEPTS_MOVE, *case_of(CASTLING, ""), .text = "e1g1"};
    answer.reply = REPLY_REJECTED;
    assert_only(judged(question, 0), MISMATCH_REFUSED_CASE, "");
    answer.case_accepted = true;
    assert_only(judged(question, 0), MISMATCH_REFUSED, "");
}

Test(judge, excuses_an_empty_list_only_once_the_game_is_drawn) {
    list("");
    cr_assert(
        judged((Question){ASK_MOVES, *case_of("7k/8/8/8/8/8/8/K7 w - - 0 1", "")}, 0)->excused);
    cr_assert_eq(judged((Question){ASK_MOVES, *case_of(THREE_PIECES, "")}, 0)->count, 4);
}

Test(judge, compares_nothing_of_a_crash) {
    answer_fail(&answer, REPLY_CRASHED, "SIGSEGV", "");
    const Judgement *judgement = judged((Question){ASK_MOVES, *case_of(THREE_PIECES, "")}, 0);
    cr_assert_not(judgement->compared);
    assert_only(judgement, MISMATCH_CRASHED, "SIGSEGV");
}
