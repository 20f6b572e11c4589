/* The classifier on its own: a witness and its mismatch go in, with no subject process. */
#include "harness/explain/cause.h"
#include "harness/tests/asking.h"

#include <criterion/criterion.h>

static Subject subject = {.loads_fen = true, .plays_moves = true};
static Conventions conventions;

static Cause cause_with(Shown shown, Topic topic, const char *fen, const char *moves,
                        Mismatch mismatch) {
    const Session session = {&subject, arb_mailbox(), &conventions};
    return shown_cause(&session, &(FailingCase){{topic, *case_of(fen, moves), 1}, mismatch}, shown);
}

static void assert_cause(Topic topic, const char *fen, const char *moves, Mismatch mismatch,
                         const char *id, const char *article) {
    const Cause cause = cause_with((Shown){0}, topic, fen, moves, mismatch);
    cr_assert_str_eq(cause.id, id);
    cr_assert_str_eq(law_article(cause.law), article);
}

Test(cause, of_an_illegal_move_is_the_law_that_forbids_it) {
    assert_cause(ASK_MOVES, "4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "",
                 (Mismatch){MISMATCH_EXTRA, "e1g1"}, "moves.extra.castling-through-check",
                 "3.8.2.2");
    assert_cause(ASK_MOVES, "8/8/8/r2Pp2K/8/8/4k3/8 w - e6 0 1", "",
                 (Mismatch){MISMATCH_EXTRA, "d5e6"}, "moves.extra.en-passant-exposes-king.rank",
                 "3.9.2");
}

Test(cause, of_castling_after_a_return_is_the_move_that_lost_the_right) {
    assert_cause(ASK_MOVES, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "h1h2 e8d8 h2h1 d8e8",
                 (Mismatch){MISMATCH_EXTRA, "e1g1"}, "moves.extra.castling-after-rook-move",
                 "3.8.2.1");
}

Test(cause, of_a_bare_total_is_inferred_and_says_so) {
    const Cause cause = cause_with((Shown){0}, ASK_COUNT, "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1", "",
                                   (Mismatch){MISMATCH_TOO_FEW, .expected = "7", .actual = "6"});
    cr_assert_str_eq(cause.id, "count.missing.en-passant");
    cr_assert_str_eq(cause.summary, "probably misses an en passant capture");
}

Test(cause, has_piece_and_colour_as_fields) {
    const Cause cause =
        cause_with((Shown){.only_this_color = true}, ASK_MOVES, "4k3/8/8/8/8/8/p7/4K3 b - - 0 1",
                   "", (Mismatch){MISMATCH_MISSING, "a2a1n"});
    cr_assert_str_eq(cause.id, "moves.missing.promotion.knight.black");
    cr_assert(cause.piece == ARB_KNIGHT && cause.color == ARB_BLACK);
}

Test(cause, of_a_field_or_a_status) {
    assert_cause(ASK_POSITION, THREE_PIECES, "a2a3",
                 (Mismatch){MISMATCH_FIELD, "clock", false, "7k/8/8/8/8/P7/8/K7 b - - 0 1",
                            "7k/8/8/8/8/P7/8/K7 b - - 1 1"},
                 "position.clock.not-reset", "9.3");
    assert_cause(ASK_STATUS, "7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "",
                 (Mismatch){MISMATCH_STATUS, "game_over", false, "true", "false"},
                 "status.missed.stalemate", "5.2.1");
}

Test(cause, of_a_crash_keeps_the_subjects_words_out_of_the_patterns) {
    assert_cause(ASK_MOVES, "R6k/8/7K/8/8/8/8/8 b - - 0 1", "",
                 (Mismatch){MISMATCH_CRASHED, "Exit {does}"}, "crash.exit--does-.no-moves",
                 "5.1.1");
}
