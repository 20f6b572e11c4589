/* `arbiter check` on files and options, as a user runs it. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_int_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const json_t *first_of(const char *key) {
    return json_array_get(json_object_get(run_json(), key), 0);
}

Test(check, passes_a_right_suite_and_counts_what_it_skips) {
    scratch_write("suite.epd", START " ;D1 20 ;D2 400 ;D3 8902 ;D6 119060324\n");
    const Run result = run("arbiter check suite.epd --json -");
    assert_status(result, 0);
    cr_assert_str_eq(text_at(run_json(), "verdict"), "conforms");
    cr_assert_eq(number_at(run_json(), "skipped"), 1);
    run("arbiter check - --max-nodes 100 --backend mailbox --json - < suite.epd");
    cr_assert_eq(number_at(run_json(), "skipped"), 3);
}

Test(check, blames_the_file_for_an_altered_count_and_names_the_line) {
    static const char *const altered[] = {";D3 8903", ";D1 20 ;D2 400000000000", ";D4 197280"};
    for (size_t i = 0; i < 3; i++) {
        const Run result = run("printf '# ours\\n%s ;D1 20\\n%s %s\\n' > suite.epd; arbiter check "
                               "suite.epd --mailbox-nodes 500 --json -",
                               START, START, altered[i]);
        assert_status(result, 1);
        const json_t *finding = first_of("findings");
        cr_assert_str_eq(text_at(finding, "blame"), "file");
        cr_assert_eq(number_at(json_object_get(finding, "source"), "line"), 3);
    }
}

Test(check, is_not_trapped_by_a_small_count_at_a_huge_depth) {
    scratch_write("suite.epd", START " ;D30 5\n");
    const Run result = run("arbiter check suite.epd --max-nodes 1000");
    assert_status(result, 3);
    assert_contains(result.out, "suite.epd:1");
}

Test(check, names_a_bad_line_and_checks_the_rest) {
    scratch_write("suite.epd",
                  START " ;D1 20\n8/8/8/8/8/8/8/4K3 w - - 0 1 ;D1 5\n" START " ;D2 400\n");
    Run result = run("arbiter check suite.epd --json -");
    assert_status(result, 2);
    cr_assert_eq(number_at(run_json(), "cases"), 2);
    cr_assert_eq(number_at(first_of("errors"), "line"), 2);
    result = run("echo '%s ;D1 21' >> suite.epd; arbiter check suite.epd", START);
    assert_status(result, 1); /* findings come first */
}

Test(check, never_passes_on_nothing) {
    static const char *const commands[] = {
        ": > f; arbiter check f", "printf '\\177ELF\\0\\1\\2\\3' > f; arbiter check f",
        "arbiter check absent.epd", "arbiter check .", "arbiter check --uci ./absent"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const Run result = run("%s", commands[i]);
        assert_status(result, 2);
    }
    const Run result = run("arbiter check --uci true");
    assert_status(result, 3);
}

Test(check, refuses_bad_usage_with_the_cause) {
    static const char *const cases[][2] = {{"--depth -1", "from 1 to 12"},
                                           {"--depth 999", "from 1 to 12"},
                                           {"--seconds soon", "seconds"},
                                           {"--jobs", "needs a value"},
                                           {"--fast", "no option"},
                                           {"--strict=yes", "takes no value"},
                                           {"--require speed", "'speed'"},
                                           {"--moves e2e5", "e2e5"},
                                           {"--fen nonsense", "rank"},
                                           {"x.epd --sweep KvK", "only one"},
                                           {"--sweep KvQ", "KRvKP"},
                                           {"--shard 1/2", "--sweep"},
                                           {"--sweep KvK --shard 3/2", "from 1 to 2"},
                                           {"--sweep KvK --shard 3", "I/N"},
                                           {"--ask weather", "'weather'"},
                                           {"--offer e2e4", "--ask"},
                                           {"--ask undo", "at least 1"},
                                           {"--after x", "--after"},
                                           {"--json no/such/report", "cannot write"},
                                           {"--json - --junit -", "both"},
                                           {"--html .", "directory"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Run result = run("arbiter check %s", cases[i][0]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][1]);
    }
}

Test(check, keeps_an_input_from_being_overwritten) {
    scratch_write("suite.epd", START " ;D1 20\n");
    const Run result = run("arbiter check suite.epd --epd ./suite.epd");
    assert_status(result, 2);
    assert_contains(scratch_read("suite.epd"), "D1 20");
}

Test(check, a_full_disk_is_never_a_pass) {
    if (run("test -w /dev/full").status != 0)
        cr_skip_test("no /dev/full");
    Run result = run("arbiter check --moves e4 --json /dev/full");
    assert_status(result, 2);
    assert_contains(result.err, "/dev/full");
    result = run("arbiter check --moves e4 > /dev/full");
    assert_status(result, 2);
}

Test(check, says_when_it_infers_chess960) {
    scratch_write("suite.epd", "4k3/8/8/8/8/8/8/1K1R4 w K - ;D1 18\n"); /* 5 + 12 + O-O */
    const Run result = run("arbiter check suite.epd");
    assert_status(result, 0);
    assert_contains(result.out, "Chess960 was inferred");
}

Test(check, a_file_that_was_not_finished_is_inconclusive) {
    scratch_write("suite.epd", START " ;D1 20\n" START " ;D2 400\n");
    Run result = run("arbiter check suite.epd --cases 1");
    assert_status(result, 3);
    result = run("arbiter check suite.epd --cases 2");
    assert_status(result, 0);
}

Test(check, names_an_illegal_move_in_a_game_and_replays_the_others) {
    scratch_write("games.pgn", "[Result \"*\"]\n\n1. e4 e5 2. Ke3 *\n\n[Result \"0-1\"]\n\n1. f3 "
                               "e5 (1... d5) 2. g4 Qh4# 0-1\n");
    Run result = run("arbiter check games.pgn --adapter 'faulty adapter' --json report.json");
    assert_status(result, 1);
    assert_contains(result.out, "Ke3");
    assert_contains(result.out, "games.pgn:3");
    result = run("arbiter check games.pgn --baseline report.json");
    assert_status(result, 0);
    result = run(
        "sed -i.old s/Ke3/Ke2/ games.pgn; arbiter check games.pgn --baseline report.json --json -");
    assert_status(result, 0);
    cr_assert(first_of("fixed"));
}

Test(check, sweeps_a_shard) {
    const Run result = run("arbiter check --sweep KPvK --shard 13/997 --uci 'faulty uci'");
    assert_status(result, 0);
    assert_contains(result.out, "the sweep was complete");
}

Test(check, an_interrupted_run_still_writes_its_report) {
    const Run result =
        run("arbiter check --seconds 0 --uci 'faulty uci' --transcript log --json report.json & "
            "until [ \"$(cat log 2>/dev/null | wc -l)\" -gt 3000 ]; do sleep 0.1; done; kill -TERM "
            "$!; wait $!");
    assert_status(result, 3);
    assert_contains(scratch_read("report.json"), "interrupted");
}

Test(check, what_is_required_and_unanswered_is_inconclusive) {
    Run result = run("arbiter check --moves e4 --uci 'faulty uci' --require moves,count,chess960");
    assert_status(result, 0);
    result = run("arbiter check --moves e4 --uci 'faulty uci' --require san,stalemate");
    assert_status(result, 3);
    assert_contains(result.out, "'stalemate' is required");
}

Test(check, runs_the_corpus_and_generated_cases_on_our_backends) {
    const Run result =
        run("arbiter check --cases 1400 --max-nodes 300 --mailbox-nodes 100 --json -");
    assert_status(result, 0);
    cr_assert_eq(number_at(run_json(), "cases"), 1400);
}

static const char *state_of_article(const char *pgn, const char *article) {
    scratch_write("game.pgn", pgn);
    run("arbiter check game.pgn --json -");
    return run_state_of("articles", "article", article);
}

Test(check, passes_resigning_and_the_flag_only_on_a_game_that_ended_so) {
    static const char on_time[] = "[Termination \"time forfeit\"]\n\n1. e4 1-0\n";
    static const char bare_king[] = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra2 0-1\n";
    cr_assert_str_eq(state_of_article("1. e4 *\n", "5.1.2"), "not_checked");
    cr_assert_str_eq(state_of_article("1. f3 e5 2. g4 Qh4# 0-1\n", "5.1.2"), "not_checked");
    cr_assert_str_eq(state_of_article(bare_king, "5.1.2"), "not_checked");
    cr_assert_str_eq(state_of_article(on_time, "5.1.2"), "not_checked");
    cr_assert_str_eq(state_of_article("1. e4 1-0\n", "5.1.2"), "passed");
    cr_assert_str_eq(state_of_article("1. e4 1-0\n", "6.9"), "not_checked");
    cr_assert_str_eq(state_of_article(on_time, "6.9"), "passed");
}

Test(check, a_fault_in_a_file_reproduces_in_sh_whatever_the_file_is_called) {
    static const char *const names[] = {"-x.pgn", "a\nb.pgn", "a\n\n'b.pgn", "a\n\xc3\xa9.pgn"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        scratch_write(names[i], "1. e4 e5 2. Ke3 *\n");
        scratch_write("name", names[i]);
        run("arbiter check --json - -- \"$(cat name)\"");
        scratch_write("reproduce", text_at(first_of("findings"), "reproduce"));
        const Run result = run("sh reproduce");
        assert_status(result, 1);
    }
}

Test(check, a_page_leads_with_the_file_when_only_that_is_at_fault) {
    scratch_write("game.pgn", "1. e4 e5 2. Ke3 *\n");
    assert_contains(run("arbiter check game.pgn --html -").out, "<b>game.pgn</b>: 1 finding");
    assert_contains(run("echo '1. Ke2 *' >other.pgn; "
                        "arbiter check game.pgn other.pgn --html -")
                        .out,
                    "<b>The files checked</b>: 2 findings");
}
