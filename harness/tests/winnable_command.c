#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define WALL "6k1/8/8/1p1p1p1p/1P1P1P1P/8/8/1K6 w - - 0 1"
#define BACK_RANK "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
#define ROOK "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"

Test(winnable_command, prints_two_marks_the_position_and_the_mate) {
    const Run result = run("arbiter winnable --fen '" ROOK "'");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "W- " ROOK "; White mates: a1a8\n");
    assert_contains(run("arbiter winnable --fen '" ROOK "' --moves Ra8").out,
                    "; White has mated\n");
}

Test(winnable_command, a_spent_budget_is_a_question_mark) {
    const Run result = run("arbiter winnable --nodes 5");
    assert_status(result, 0);
    cr_assert(strncmp(result.out, "?? rnbqkbnr/", 12) == 0, "%s", result.out);
}

Test(winnable_command, reads_fen_epd_and_labelled_lines_and_ignores_the_labels) {
    scratch_write("in.txt", WALL "\r\n\r\n"
                                 "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id \"x\";\r\n"
                                 "-B 6k1/8/6K1/8/8/8/8/R7 b\r\n"
                                 "-- " BACK_RANK);
    const Run result = run("arbiter winnable - <in.txt >out && cut -c1-3 out");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "-- \nW- \nW- \nWB \n");
    assert_contains(result.err, "8 of 8 questions decided");
}

Test(winnable_command, reads_its_own_output) {
    const Run result =
        run("arbiter winnable --fen '" BACK_RANK "' >a && arbiter winnable a | cmp a");
    assert_status(result, 0);
}

Test(winnable_command, answers_once_for_each_game_at_its_end) {
    scratch_write("in.pgn", "1. f3 e5 (1... d5 2. e4) 2. g4 Qh4# 0-1\n\n1. e4 (1. d4) *\n");
    const Run result = run("arbiter winnable in.pgn >out && cut -c1-3 out");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "-B \nWB \n");
}

Test(winnable_command, names_a_bad_line_and_answers_the_rest) {
    scratch_write("in.txt", WALL "\n8/8/8/8/8/8/8/K7 w - -\n" ROOK "\n");
    const Run result = run("arbiter winnable in.txt --json -");
    assert_status(result, 2);
    assert_contains(result.err, "in.txt:2: ");
    json_int_t error_line, line;
    const char *first, *verdict, *move, *other;
    cr_assert_eq(json_unpack(run_json(), "{s[{sI}!] s[{ss}{sI s{ss s[s!]} s{ss}}!]}", "errors",
                             "line", &error_line, "positions", "answer", &first, "line", &line,
                             "white", "verdict", &verdict, "moves", &move, "black", "verdict",
                             &other),
                 0);
    cr_assert(error_line == 2 && line == 3);
    cr_assert_str_eq(first, "--");
    cr_assert_str_eq(verdict, "can_mate");
    cr_assert_str_eq(move, "a1a8");
    cr_assert_str_eq(other, "cannot_mate");
}

Test(winnable_command, the_output_does_not_depend_on_the_jobs) {
    const Run result = run("{ echo '" BACK_RANK "'; yes '" WALL "' | head -n 5000; echo '" ROOK
                           "'; } >in && arbiter winnable in --jobs 1 >one && "
                           "arbiter winnable in --jobs 5 | cmp one && grep -c '' one");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "5002\n");
}

Test(winnable_command, refuses_what_it_cannot_answer) {
    static const char *const arguments[] = {"missing.txt",           "empty.txt",
                                            "--fen nonsense",        "empty.txt --fen startpos",
                                            "--json no/such/folder", "--nodes many"};
    scratch_write("empty.txt", "");
    for (size_t index = 0; index < sizeof arguments / sizeof *arguments; index++) {
        const Run result = run("arbiter winnable %s", arguments[index]);
        assert_status(result, 2);
        cr_assert_str_empty(result.out);
        assert_contains(result.err, "arbiter: ");
    }
}
