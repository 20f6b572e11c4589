/* Engines as people publish them: the letter of each protocol, and the bad habits. */
#include "harness/support/memory.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* A published count, and the dialect in which it came. */
static Subject *open_counting(const char *settings, const char *dialect) {
    Subject *subject = open_subject(SUBJECT_ENGINE, mock(settings));
    cr_assert_str_eq(subject->dialect, dialect);
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(count_at(subject, KIWIPETE, "", 2), 2039, "%s", settings);
        cr_assert_eq(count_at(subject, KIWIPETE, "", 1), 48, "%s", settings);
    }
    return subject;
}

static void assert_counts(const char *settings, const char *dialect) {
    subject_close(open_counting(settings, dialect));
}

static const char *moves_at(Subject *subject, const char *fen, const char *moves) {
    return listed_in(put(subject, (Question){ASK_MOVES, *case_of(fen, moves)}));
}

Test(subject_habits, finds_out_the_protocol) {
    assert_counts("unknown=echo lacks=uci", "UCI, go perft N with a line a move");
    assert_counts("protocol=xboard command=divide", "xboard, divide N with a line a move");
    assert_counts("protocol=xboard command=perft unknown=exit",
                  "xboard, perft N with a line a move");
}

Test(subject_habits, reads_counts_from_standard_error) {
    assert_counts("command=perft counts=stderr",
                  "UCI, perft N with a line a move, on standard error");
}

Test(subject_habits, reads_counts_that_another_thread_does_not_flush) {
    assert_counts("counts=thread row=", "UCI, go perft N with a total only");
}

Test(subject_habits, sends_a_line_at_a_time_to_one_that_polls) {
    assert_counts("command=perft reads=polling", "UCI, perft N with a line a move");
}

Test(subject_habits, counts_before_the_handshake) {
    assert_counts("command=perft counts=console", "UCI, before 'uci', perft N with a line a move");
}

Test(subject_habits, finds_how_a_console_takes_a_position) {
    assert_counts("command=perft counts=console loader='fen '",
                  "UCI, before 'uci', fen FEN; perft N with a line a move");
}

Test(subject_habits, a_console_that_takes_no_position_is_not_believed) {
    Subject *subject =
        open_subject(SUBJECT_UCI, mock("command=perft counts=console loader='place '"));
    cr_assert_str_eq(subject->dialect, "UCI, no perft");
    subject_close(subject);
}

Test(subject_habits, passes_the_fen_as_an_argument) {
    Subject *subject =
        open_counting("command=perft position=argument row=", "UCI, perft N FEN with a total only");
    assert_contains(subject->caveat, "takes a FEN");
    subject_close(subject);
}

Test(subject_habits, a_crash_now_and_then_does_not_spoil_what_is_learnt) {
    Subject *subject = open_subject(SUBJECT_ENGINE, mock("command=perft trouble=sometimes"));
    cr_assert_str_eq(subject->dialect, "UCI, perft N with a line a move");
    subject_restart(subject);
    cr_assert_eq(count_at(subject, KIWIPETE, "e1g1", 1), 43);
    subject_close(subject);
}

Test(subject_habits, takes_any_white_space_and_any_case) {
    Subject *subject = open_subject(
        SUBJECT_UCI, mock("command=nothing best='  joho bestmove\t' "
                          "option=' option\tname  uci_chess960 type check default false'"));
    cr_assert(subject->chess960);
    const Case *forced = case_of("7k/8/8/8/8/8/7r/K7 w - - 0 1", "");
    cr_assert_str_eq(put(subject, (Question){ASK_BEST_MOVE, *forced})->text, "a1b1");
    subject_close(subject);
}

Test(subject_habits, finds_a_limit_that_the_search_heeds) {
    Subject *subject = open_subject(SUBJECT_UCI, mock("command=nothing heeds=movetime"));
    const Case *forced = case_of("7k/8/8/8/8/8/7r/K7 w - - 0 1", "");
    cr_assert_str_eq(put(subject, (Question){ASK_BEST_MOVE, *forced})->text, "a1b1");
    subject_close(subject);
}

Test(subject_habits, a_script_may_want_promotions_in_capitals) {
    Subject *subject = open_subject(SUBJECT_SCRIPT, mock("protocol=script promotions=capital"));
    /* Kg7 and Kh7 get off the rook's rank. */
    cr_assert_eq(count_at(subject, "7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8r", 1), 2);
    subject_close(subject);
}

Test(subject_habits, perft_and_send_cover_the_rest) {
    const char *engine = mock("command='count to' password=please");
    Run ran = run("arbiter check --no-search --engine \"%s\" --cases 20", engine);
    cr_assert_eq(ran.status, 3);
    assert_contains(ran.out, "say the password first");
    assert_contains(ran.out, "--send");
    ran = run("arbiter check --no-search --engine \"%s\" --cases 20 --send please --perft 'counts "
              "{depth}'",
              engine);
    assert_contains(ran.out, "no counts for the command of --perft");
    ran = run("arbiter check --no-search --engine \"%s fault=pawns\" --cases 20 --send please "
              "--send 'debug off' "
              "--perft 'count to {depth}' --json -",
              engine);
    cr_assert_eq(ran.status, 1);
    assert_contains(ran.out, "--perft 'count to {depth}' --send please --send 'debug off'");
    cr_assert_eq(run("arbiter check --engine true --perft perft").status, 2);
    cr_assert_eq(run("arbiter check --adapter true --send hello").status, 2);
}

Test(subject_habits, the_wrong_protocol_names_the_right_option) {
    bool bad_usage;
    const char *problem = refusal_of(SUBJECT_UCI, mock("protocol=xboard unknown=exit"), &bad_usage);
    assert_contains(problem, "Illegal move: uci");
    assert_contains(problem, "use --xboard");
}

Test(subject_habits, says_when_the_transcript_cannot_be_written) {
    const Run ran = run("arbiter check --adapter 'arbiter serve adapter' --cases 5 "
                        "--transcript /dev/full");
    cr_assert_str_eq(ran.err, "arbiter: /dev/full: cannot write: No space left on device; the "
                              "transcript is incomplete\n");
}

Test(subject_xboard, answers_each_feature) {
    Subject *subject = open_subject(
        SUBJECT_XBOARD, mock("protocol=xboard features='ping=1 option=\"A b=c\" frobnicate=1'"));
    subject_close(subject);
    cr_assert_str_eq(run("grep -o '> \\(accepted\\|rejected\\).*' transcript | head -6").out,
                     "> accepted done\n> accepted myname\n> accepted ping\n> accepted option\n"
                     "> rejected frobnicate\n> accepted done\n");
}

Test(subject_xboard, tries_moves_in_san) {
    Subject *subject =
        open_subject(SUBJECT_XBOARD, mock("protocol=xboard features='ping=1 setboard=1 san=1'"));
    cr_assert(subject_answers(subject, ASK_ACCEPTS_MOVE));
    /* The knight on b1 is pinned, so its Nd2 must not be taken for the other's. */
    cr_assert_str_eq(moves_at(subject, "7k/8/8/8/8/5N2/PP6/KN5r w - - 0 1", ""),
                     "a2a3 a2a4 b2b3 b2b4 f3d2 f3d4 f3e1 f3e5 f3g1 f3g5 f3h2 f3h4");
    subject_close(subject);
}

Test(subject_xboard, reuse_0_gets_a_process_for_each_game) {
    assert_counts("protocol=xboard command=perft features='ping=1 setboard=1 reuse=0'",
                  "xboard, perft N with a line a move");
}

Test(subject_xboard, sends_no_ping_unless_it_is_enabled) {
    assert_counts("protocol=xboard command=perft features=setboard=1",
                  "xboard, perft N with a line a move");
}

Test(subject_xboard, talks_version_1) {
    static const char *const all[] = {"protocol=xboard version=1",
                                      "protocol=xboard version=1 unknown=moves"};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        Subject *subject = open_subject(SUBJECT_ENGINE, mock(all[i]));
        cr_assert_str_eq(subject->dialect, "xboard version 1, no perft, moves from trying each");
        cr_assert_str_eq(moves_at(subject, ARB_START_FEN, "e2e4 f7f6 d1h5"), "g7g6");
        subject_close(subject);
    }
}

Test(subject_xboard, one_that_refuses_nothing_is_asked_for_its_move) {
    Subject *subject =
        open_subject(SUBJECT_XBOARD, mock("protocol=xboard version=1 unknown=ignore"));
    const Case *forced = case_of(ARB_START_FEN, "e2e4 f7f6 d1h5");
    cr_assert_str_eq(put(subject, (Question){ASK_BEST_MOVE, *forced})->text, "g7g6");
    subject_close(subject);
}

Test(subject_xboard, done_0_lifts_the_time_limit) {
    assert_counts("protocol=xboard command=perft start=300 initialises=2500",
                  "xboard, perft N with a line a move");
    cr_assert_str_eq(run("grep -c '> protover' transcript; grep -c '> $' transcript").out,
                     "2\n0\n");
}

Test(serve_uci, takes_tabs_unknown_words_and_searchmoves) {
    const Run ran = run("printf 'joho position\\tstartpos\\tmoves\\te2e4\\ngo depth 1 searchmoves "
                        "e2e4 h7h5\\nsetoption name uci_chess960 value true\\nposition fen "
                        "4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves\\ngo searchmoves e1h1\\n' | "
                        "arbiter serve uci");
    cr_assert_str_eq(ran.out, "bestmove h7h5\nbestmove e1h1\n");
}

/* Offered a move in every case, it would be started again in most of them. */
Test(subject_habits, an_engine_that_exits_on_errors_is_seldom_offered_a_move) {
    const Run ran =
        run("arbiter check --no-search --xboard \"%s\" --cases 200 --jobs 1 --transcript "
            "transcript",
            mock("protocol=xboard unknown=exit list='show moves'"));
    assert_status(ran, 0);
    assert_contains(ran.out, "checked:       moves, accepts-move");
    cr_assert_lt(strtol(run("grep -c '> protover' transcript").out, NULL, 10), 80);
}
