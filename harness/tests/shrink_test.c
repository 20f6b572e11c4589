/* The shrinker on its own: the predicate is a fact about the case, and no subject is asked. */
#include "harness/rules/board.h"
#include "harness/shrink/shrink.h"
#include "harness/tests/asking.h"

#include <criterion/criterion.h>

static bool (*holds)(const Case *test_case);
static bool loads_fen = true;
static unsigned tries, most_tries = 10000;

static bool still_fails(void *context, const Question *best, Question *candidate) {
    (void)context, (void)best;
    tries++;
    cr_assert(arb_is_ordinary(&candidate->test_case.start, NULL));
    return holds(&candidate->test_case);
}

static bool is_spent(void *context) {
    (void)context;
    return tries >= most_tries;
}

static bool can_set_up(void *context, const Case *test_case) {
    (void)context, (void)test_case;
    return loads_fen;
}

static const Case *shrunk(const char *fen, const char *moves, bool (*predicate)(const Case *)) {
    static Question question;
    holds = predicate;
    case_copy(&question.test_case, case_of(fen, moves));
    shrink(&(ShrinkGoal){still_fails, is_spent, can_set_up, NULL, arb_mailbox(), true}, &question);
    cr_assert(predicate(&question.test_case));
    return &question.test_case;
}

static bool white_may_castle_long(const Case *test_case) {
    return case_end(test_case).castling[ARB_WHITE][ARB_QUEENSIDE] != ARB_NO_SQUARE;
}

static bool has_a_pawn_on_e4(const Case *test_case) {
    const arb_position end = case_end(test_case);
    return type_on(&end, arb_square_at(4, 3)) == ARB_PAWN;
}

static bool clock_has_passed_77(const Case *test_case) {
    return test_case->start.halfmove_clock > 77;
}

Test(shrink, leaves_only_what_the_predicate_needs) {
    char fen[ARB_FEN_SIZE];
    const Case *small = shrunk(KIWIPETE, "a2a3 a6b5", white_may_castle_long);
    cr_assert_str_eq(case_fen(small, fen), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
    cr_assert_eq(small->length, 0);
}

Test(shrink, lowers_a_counter_to_its_threshold) {
    cr_assert_eq(
        shrunk("7k/8/8/8/8/8/R7/K7 w - - 140 200", "", clock_has_passed_77)->start.halfmove_clock,
        78);
}

Test(shrink, keeps_the_start_of_a_subject_that_takes_no_fen) {
    loads_fen = false;
    const Case *small = shrunk(ARB_START_FEN, "g1f3 g8f6 b1c3 b8c6 e2e4 a7a6", has_a_pawn_on_e4);
    cr_assert(case_is_from_start(small));
    cr_assert_eq(small->length, 1);
}

Test(shrink, stops_when_its_budget_is_spent) {
    most_tries = 3;
    shrunk(KIWIPETE, "", white_may_castle_long);
    cr_assert_eq(tries, 3);
}
