/* A verdict claims only what was compared, whatever the subject does. */
#include "harness/support/memory.h"
#include "harness/support/random.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *of_first(const char *key) {
    return json_string_value(
        json_object_get(json_array_get(json_object_get(run_json(), "findings"), 0), key));
}

/* Returns that run, as JSON. */
static Run reproduce(void) {
    char *command = copy_string(of_first("reproduce"));
    const Run result = run("%s --json -", command);
    free(command);
    return result;
}

Test(verdict, a_declined_question_is_inconclusive_and_says_where) {
    scratch_write("suite.epd", "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15\n");
    static const char *const runs[][2] = {
        {"'unruly does=decline from=40' --sweep KvK --require moves", "declined"},
        {"'unruly does=decline from=40' --cases 60", "declined"},
        {"'unruly does=decline to=load' --cases 60", "declined"},
        {"'unruly does=decline where=castling' suite.epd", "4K2R w K - 0 1, from suite.epd:1"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const Run result = run("arbiter check --adapter %s", runs[i][0]);
        assert_status(result, 3);
        assert_contains(result.out, runs[i][1]);
        cr_assert_null(strstr(result.out, "sweep was complete"), "%s", result.out);
    }
}

Test(verdict, a_status_that_says_nothing_does_not_conform) {
    cr_assert_neq(run("arbiter check --adapter 'unruly does=bare to=status' --cases 30").status, 0);
}

Test(verdict, a_file_none_of_whose_counts_was_compared_is_inconclusive) {
    scratch_write("deep.epd", "startpos ;D6 119060325\n");
    scratch_write("960.epd", "1r2k3/8/8/8/8/8/8/1R1K2R1 w GBb -\n");
    scratch_write("small.epd", "startpos ;D1 20 ;D6 119060324\n");
    Run result = run("arbiter check small.epd deep.epd --adapter unruly");
    assert_status(result, 3);
    assert_contains(result.out, "deep.epd: none of its counts was compared");
    result = run("arbiter check small.epd 960.epd --adapter unruly");
    assert_status(result, 3);
    assert_contains(result.out, "960.epd: none of its cases was compared");
    result = run("arbiter check small.epd --adapter unruly");
    assert_status(result, 0);
}

Test(verdict, a_limit_keeps_its_exit_code_unless_coverage_is_required) {
    Run result = run("arbiter check --adapter unruly --cases 5");
    assert_status(result, 0);
    assert_contains(result.out, "rule situations not reached");
    result = run("arbiter check --adapter unruly --cases 5 --require coverage");
    assert_status(result, 3);
    result = run("arbiter check --uci 'faulty uci' --no-search --cases 2500 --require coverage");
    assert_status(result, 0);
}

Test(verdict, a_subject_that_freezes_after_some_questions_hangs) {
    Run result = run("arbiter check --adapter 'unruly does=stall from=50' --cases 70 --jobs 1 "
                     "--timeout 0.5 --fail-fast --json -");
    assert_status(result, 1);
    cr_assert_str_eq(of_first("id"), "hang.after-many-questions");
    assert_contains(of_first("reproduce"), "--timeout 0.5");
    result = reproduce();
    assert_status(result, 1);
    cr_assert_str_eq(of_first("kind"), "hang");
}

Test(verdict, a_crash_by_luck_has_a_question_and_a_rate) {
    Run result = run("arbiter check --adapter 'unruly does=die one_in=60' --cases 1000 --jobs 1 "
                     "--fail-fast --json -");
    assert_status(result, 1);
    cr_assert_str_eq(of_first("kind"), "crash");
    assert_contains(of_first("reproduce"), "--repeat");
    assert_contains(of_first("detail"), "this question failed");
}

Test(verdict, what_happens_once_is_no_finding_but_does_not_conform) {
    static const char *const ways[] = {"die", "wrong", "stall"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const Run result = run("arbiter check --adapter 'unruly does=%s to=moves from=12 once=%s' "
                               "--cases 80 --timeout 1",
                               ways[i], ways[i]);
        assert_status(result, 3);
        assert_contains(result.out, "'moves' at ");
    }
}

Test(verdict, a_fault_that_needs_history_has_a_shrunk_conversation) {
    Run result =
        run("arbiter check --adapter 'unruly does=keep' --cases 200 --jobs 1 --fail-fast --json -");
    assert_status(result, 1);
    assert_contains(of_first("id"), ".after-earlier-questions");
    const json_t *finding = json_array_get(json_object_get(run_json(), "findings"), 0);
    cr_assert_eq(json_array_size(json_object_get(finding, "before")), 1);
    assert_contains(of_first("reproduce"), "--before 'accepts-move");
    result = reproduce();
    assert_status(result, 1);
    assert_contains(of_first("id"), ".after-earlier-questions");
}

Test(verdict, a_crash_after_a_long_game_is_traced_to_that_game) {
    const Run result =
        run("arbiter check --adapter 'unruly room=600' --cases 1200 --jobs 1 --fail-fast --json -");
    assert_status(result, 1);
    cr_assert_str_eq(of_first("summary"), "plays games of at most 600 plies");
    assert_status(reproduce(), 1);
}

Test(verdict, a_subject_that_misbehaves_at_random_never_conforms) {
    static const char *const ways[] = {"decline", "die", "wrong", "stall", "late ms=900"};
    Random random = {12};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        const int from = random_between(&random, 25, 50), one_in = random_between(&random, 1, 4);
        const Run result = run("arbiter check --adapter 'unruly does=%s from=%d one_in=%d' --cases "
                               "200 --seed %zu --jobs 1 --timeout 0.3 --fail-fast",
                               ways[i % COUNT_OF(ways)], from, one_in, i);
        cr_assert(result.status == 1 || result.status == 3, "%s", result.out);
    }
}

Test(verdict, a_sound_but_slow_subject_is_never_blamed) {
    Random random = {13};
    for (int i = 0; i < 4; i++) {
        const int ms = random_between(&random, 5, 60), one_in = random_between(&random, 1, 6);
        const Run result = run(
            "arbiter check --adapter 'unruly does=slow ms=%d one_in=%d' --seconds 0.5 --seed %d",
            ms, one_in, i);
        assert_status(result, 0);
    }
}

Test(verdict, a_log_gets_a_finding_before_the_run_ends) {
    const Run result = run(
        "arbiter check --uci 'faulty --fault no_en_passant uci' --no-search --seconds 3 --jobs 1");
    assert_status(result, 1);
    assert_contains(result.err, "found moves.missing.en-passant");
}

Test(verdict, fail_on_moves_the_line) {
    static const char limit[] = "--uci 'faulty --fault move_list_holds_200 uci' --fen "
                                "'R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1'";
    Run result = run("arbiter check %s --json -", limit);
    assert_status(result, 1);
    cr_assert_str_eq(of_first("severity"), "limit");
    result = run("arbiter check %s --fail-on fault", limit);
    assert_status(result, 0);
    assert_contains(result.out, "1 limit tolerated");
    result = run("arbiter check %s --fail-on nothing", limit);
    assert_status(result, 2);
}
