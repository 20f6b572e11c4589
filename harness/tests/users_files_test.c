/* No command loses a file of the user's, or passes over one without a word. */
#include "harness/support/memory.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static const char suite[] = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15\n";
static const char illegal_game[] = "[Result \"*\"]\n\n1. e4 e5 2. Ke3 *\n";

Test(users_files, no_output_replaces_an_input_or_a_suite) {
    static const char *const commands[] = {"check --uci 'faulty uci' --cases 1 --epd my.epd",
                                           "check my.epd --uci 'faulty uci' --transcript my.epd",
                                           "check - --junit my.epd < my.epd",
                                           "check . --json ./my.epd",
                                           "winnable my.epd --json my.epd",
                                           "perft 1 --json my.epd",
                                           "show --json my.epd",
                                           "bench --json my.epd",
                                           "report --check my.epd --html my.epd",
                                           "campaign run store --seconds 1 --html my.epd",
                                           "campaign export store --to my.epd"};
    scratch_write("my.epd", suite);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Run result = run("arbiter %s", commands[i]);
        assert_status(result, 2);
        cr_assert(strstr(result.err, "overwrite") || strstr(result.err, "did not write"), "%s",
                  result.err);
        cr_assert_str_eq(scratch_read("my.epd"), suite, "%s", commands[i]);
    }
}

Test(users_files, nor_the_subject_or_the_baseline) {
    scratch_write("engine.sh", "exec faulty uci\n");
    Run result = run("arbiter check --uci 'sh engine.sh' --cases 1 --transcript engine.sh");
    assert_status(result, 2);
    result = run("arbiter check --cases 1 --json k.json && arbiter check --cases 1 --baseline "
                 "k.json --html k.json");
    assert_status(result, 2);
    assert_contains(scratch_read("k.json"), "\"findings\"");
}

Test(users_files, our_own_reports_and_other_files_are_replaced) {
    scratch_write("r.md", "Some notes.\n");
    for (int time = 0; time < 2; time++) {
        Run result =
            run("arbiter check --uci 'faulty --fault no_en_passant uci' --moves 'e4 a6 e5 d5' "
                "--json r.json --epd r.epd "
                "--markdown r.md --html r.html --junit r.xml --sarif r.sarif --transcript r.log");
        assert_status(result, 1);
        result = run("arbiter show --json s.json && arbiter perft 1 --json p.json && arbiter "
                     "winnable --json w.json");
        assert_status(result, 0);
    }
}

Test(users_files, piped_games_are_not_ignored) {
    scratch_write("games.pgn", illegal_game);
    Run result = run("arbiter check --cases 50 < games.pgn");
    assert_status(result, 1);
    result = run("cat games.pgn | arbiter check --seconds 1");
    cr_assert(result.status == 1 || result.status == 3, "%s", result.out);
    result = run("cat games.pgn | arbiter winnable");
    cr_assert_neq(result.status, 0);
}

Test(users_files, a_pipe_with_anything_else_is_left_alone) {
    const Run result =
        run("printf 'one\\ntwo\\n' | { arbiter check --cases 5 >/dev/null && cat; }");
    assert_status(result, 0);
    cr_assert_str_eq(result.out, "one\ntwo\n");
}

Test(users_files, help_and_a_mistyped_option_lead_somewhere) {
    assert_contains(run("arbiter help check").out, "--baseline");
    assert_contains(run("arbiter check --basline k.json").err, "did you mean '--baseline'");
}
