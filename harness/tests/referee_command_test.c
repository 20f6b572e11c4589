/* The referee as `arbiter check` runs it, on harness/tests/searcher. */
#include "harness/cases/generate/extremes.h"
#include "harness/referee/match.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define CHECK "arbiter check --json - --engine "
#define ENDING "position fen 8/2p2k2/1p4p1/p2r3p/P4R1P/1P4P1/2P3K1/8 b - - 3 41"
#define AT_CLOCK_120                                                                               \
    "'" ENDING "; go depth 2; position fen 8/8/4k3/8/8/8/1Q6/K7 w - - 120 90; go depth 2'"

static json_t *entry(const char *list, const char *id) {
    size_t index;
    json_t *finding;
    json_array_foreach(json_object_get(run_json(), list), index, finding) {
        if (strcmp(json_string_value(json_object_get(finding, "id")), id) == 0)
            return finding;
    }
    cr_assert_fail("no %s among the %s", id, list);
    return NULL;
}

static const char *field(const char *list, const char *id, const char *key) {
    return json_string_value(json_object_get(entry(list, id), key));
}

static size_t count_of(const char *list) {
    return json_array_size(json_object_get(run_json(), list));
}

static json_int_t safe_up_to(const char *measure) {
    json_t *search = json_object_get(run_json(), "search");
    return json_integer_value(json_object_get(json_object_get(search, "safe_up_to"), measure));
}

Test(referee_command, a_sound_search_draws_no_objection_and_is_safe_at_every_extreme) {
    const Run ran = run(CHECK "searcher --cases 40 --jobs 2 --require search --fail-on advice");
    assert_status(ran, 0);
    cr_assert_eq(count_of("advice"), 0);
    cr_assert_null(strstr(ran.err, "probe cannot be read"), "%s", ran.err);
    cr_assert_eq(safe_up_to("plies"), 1500);
    cr_assert_eq(safe_up_to("bytes"), strlen("position startpos moves") + 1500 * strlen(" e2e4"));
    cr_assert_eq(safe_up_to("legal_moves"), 218);
    assert_contains(ran.err, "safe up to:");
}

Test(referee_command, a_hash_hit_is_found_in_play_and_its_witness_reproduces_it) {
    const char *id = "search.illegal-move.hash-hit";
    assert_status(
        run(CHECK "'searcher --fault root_trusts_short_hash_key' --only-search --cases 60"), 1);
    char command[4000];
    snprintf(command, sizeof command, "%s", field("findings", id, "reproduce"));
    cr_assert_lt(strlen(field("findings", id, "conversation")), 1000, "%s", command);
    assert_status(run("%s --json -", command), 1);
    cr_assert_str_eq(field("findings", id, "kind"), "search");
}

Test(referee_command, shrinking_leaves_what_explains_the_fault) {
    run(CHECK "'searcher --fault no_move_at_clock_100' --conversation " AT_CLOCK_120);
    const char *told = field("findings", "search.no-move.fifty-moves", "conversation");
    assert_contains(told, " 100 90; go");
    cr_assert_null(strstr(told, ENDING));
    run(CHECK "'searcher --fault stale_move_when_cut_short' --conversation 'ucinewgame; " ENDING
              "; go depth 2; position startpos moves e2e4 e7e5; go nodes 1'");
    cr_assert_null(strstr(field("findings", "search.illegal-move.cut-short.stale", "conversation"),
                          "ucinewgame"));
}

Test(referee_command, a_limit_names_the_greatest_value_and_a_baseline_does_not_cover_a_lower_one) {
    scratch_write("reads", "while IFS= read -r line; do\n"
                           "    printf \"%.$(($1 - 1))s\\n\" \"$line\"\n"
                           "done | searcher\n");
    Case game = {0};
    Text moves = {0};
    play_calmly(&game, 110, 88);
    case_add_moves(&game, &moves);
    run(CHECK "'sh reads 500' --longest-game 400 --conversation 'position startpos moves %s; go "
              "depth 1' | tee known.json",
        moves.data);
    text_free(&moves);
    case_free(&game);
    cr_assert_str_eq(field("findings", "search.limit.line", "summary"),
                     "reads at most 500 bytes of a line: about 95 plies");
    const char *again = "--longest-game 400 --baseline known.json --moves e4";
    assert_status(run(CHECK "'sh reads 500' %s", again), 0);
    assert_status(run(CHECK "'sh reads 400' %s", again), 1);
}

Test(referee_command, a_baseline_or_a_base_accepts_a_fault_and_a_baseline_sees_it_mended) {
    const char *faulty = "'searcher --fault no_move_at_clock_100'";
    assert_status(run(CHECK "%s --conversation " AT_CLOCK_120 " >known.json", faulty), 1);
    assert_status(run(CHECK "%s --moves e4 --baseline known.json", faulty), 0);
    cr_assert(
        json_is_true(json_object_get(entry("findings", "search.no-move.fifty-moves"), "known")));
    assert_status(run(CHECK "searcher --moves e4 --baseline known.json"), 0);
    entry("fixed", "search.no-move.fifty-moves");
    assert_status(run(CHECK "%s --base %s --conversation " AT_CLOCK_120, faulty, faulty), 0);
    assert_status(run(CHECK "%s --base searcher --conversation " AT_CLOCK_120, faulty), 1);
}

Test(referee_command, advice_needs_its_twin_and_fails_only_on_request) {
    const char *mate =
        "--conversation 'position fen 6k1/5ppp/8/8/8/8/1R6/K7 w - - 99 90; go depth 3'";
    assert_status(run(CHECK "'searcher --fault fifty_moves_beat_mate' %s", mate), 0);
    entry("advice", "search.mate.missed-at-fifty-moves");
    assert_status(run(CHECK "'searcher --fault fifty_moves_beat_mate' %s --fail-on advice", mate),
                  1);
    /* This one plays its first legal move at any clock. */
    run(CHECK "'faulty uci' %s", mate);
    cr_assert_str_eq(run_state_of("advice", "id", "search.mate.missed-at-fifty-moves"), "absent");
}

Test(referee_command, a_loss_on_time_is_told_from_a_slow_machine) {
    const char *clocks = "--conversation '" ENDING "; go depth 1; go wtime 600000 btime 100'";
    assert_status(run(CHECK "searcher %s", clocks), 0);
    assert_status(
        run(CHECK
            "'searcher --fault low_clock_wraps' --conversation 'go depth 1; go wtime 1 btime 1'"),
        1);
    cr_assert_str_eq(field("findings", "search.loses-on-time.cut-short", "rule"), "6.9");
}

Test(referee_command, a_program_that_only_counts_keeps_its_verdict) {
    const Run ran = run(CHECK "\"%s\" --cases 20", mock("lacks=search"));
    assert_status(ran, 0);
    assert_contains(ran.err, "it has no search");
    cr_assert(json_is_null(json_object_get(run_json(), "search")));
    assert_status(run(CHECK "\"%s\" --cases 20 --require search", mock("lacks=search")), 3);
}

Test(referee_command, an_xboard_engine_is_refereed_too) {
    const char *ask = "--conversation 'position startpos moves e2e4; go depth 2'";
    scratch_write("wrong", "\"$@\" | while read -r line; do\n"
                           "    case $line in 'move '*) line='move e2e5' ;; esac; echo \"$line\"\n"
                           "done\n");
    assert_status(run("arbiter check --json - --xboard \"%s\" %s", mock("protocol=xboard"), ask),
                  0);
    assert_status(
        run("arbiter check --json - --xboard \"sh wrong %s\" %s", mock("protocol=xboard"), ask), 1);
    assert_contains(json_string_value(json_object_get(
                        json_array_get(json_object_get(run_json(), "findings"), 0), "summary")),
                    "plays an illegal move");
}

Test(referee_command, a_bad_conversation_is_refused_by_its_command) {
    Run ran = run(CHECK "searcher --conversation 'ucinewgame; position startpos moves e2e5; go'");
    assert_status(ran, 2);
    assert_contains(ran.err, "--conversation: command 2: 'e2e5'");
    ran = run("arbiter check --only-search");
    assert_status(ran, 2);
    assert_contains(ran.err, "need an engine");
}

Test(referee_command, a_run_without_end_on_one_job_comes_to_the_search) {
    const Run ran = run("arbiter check --uci searcher --seconds 0 --jobs 1 --transcript said & "
                        "for i in $(seq 300); do grep -qs '> go infinite' said && break; "
                        "sleep 0.1; done; kill $!; wait; grep -q '> go infinite' said");
    assert_status(ran, 0);
}

/* A slow engine gets only the first round, which ends before the options are put. */
Test(referee_command, quit_during_a_search_is_in_the_first_round) {
    assert_status(run(CHECK "searcher --only-search --cases 1 --jobs 1 --transcript said"), 0);
    const Run sent = run("sed -n 's/^[^<]*> //p' said | tr '\\n' ';' | "
                         "grep -c 'go infinite;quit;.*;setoption name Hash value 64'");
    cr_assert_str_eq(sent.out, "1\n");
}
