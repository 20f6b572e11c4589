/* The benchmark's arithmetic, on contenders with scripted times, and `arbiter bench` itself. */
#include "harness/bench/measure.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static BenchTable table;
static Text problem;
static json_t *tables;

static void release(void) {
    text_free(&problem);
    json_decref(tables);
}

TestSuite(bench, .fini = release);

/* 8902 nodes, the count of the start position at depth 3, at 1, 4 and then 2 million a second. */
static bool uneven(const Contender *contender, const arb_position *position, unsigned depth,
                   Sample *sample, Text *cause) {
    (void)contender, (void)position, (void)depth, (void)cause;
    static const double rates[] = {1e6, 4e6, 2e6};
    static size_t calls;
    sample->amount += 8902;
    sample->seconds += 8902 / rates[calls++ % 3];
    return true;
}

static bool steady(const Contender *contender, const arb_position *position, unsigned depth,
                   Sample *sample, Text *cause) {
    (void)contender, (void)position, (void)depth, (void)cause;
    sample->amount += 8902;
    sample->seconds += 8902 / 10e6;
    return true;
}

static bool wrong_the_second_time(const Contender *contender, const arb_position *position,
                                  unsigned depth, Sample *sample, Text *cause) {
    (void)contender, (void)position, (void)depth, (void)cause;
    static unsigned calls;
    sample->amount += 8902 + calls++;
    sample->seconds += 1;
    return true;
}

static BenchOutcome measure(TimedWork *first, TimedWork *second) {
    table =
        (BenchTable){"id", "Title", .rounds = 3, .mean_rows = 1, .row_count = 1, .column_count = 2};
    table.rows[0] = published_workload(0, true);
    table.rows[0].depth = 3;
    table.columns[0] = (Contender){"first", first, .backend = arb_mailbox()};
    table.columns[1] = (Contender){"second", second, .backend = arb_bitboard()};
    json_decref(tables);
    tables = json_array();
    return measure_table(&table, tables, &problem);
}

Test(bench, reports_the_median_the_range_and_the_ratio) {
    cr_assert_eq(measure(uneven, steady), BENCH_DONE);
    double median, least, most, ratio, mean;
    cr_assert_eq(json_unpack(tables, "[{s[{s{s{sf sf sf} s{sf}}}] s{sf}}]", "rows", "cells",
                             "first", "median", &median, "least", &least, "most", &most, "second",
                             "ratio", &ratio, "geometric_mean", "second", &mean),
                 0);
    cr_assert_float_eq(median, 2, 1e-9);
    cr_assert_float_eq(least, 1, 1e-9);
    cr_assert_float_eq(most, 4, 1e-9);
    cr_assert_float_eq(ratio, 5, 1e-9);
    cr_assert_float_eq(mean, 5, 1e-9);
}

Test(bench, gives_no_speed_to_a_wrong_count) {
    cr_assert_eq(measure(steady, wrong_the_second_time), BENCH_WRONG_COUNT);
    assert_contains(text_string(&problem), "start, second: 8903 nodes at depth 3");
    cr_assert_eq(json_array_size(tables), 0);
}

Test(bench, the_library_calls_reach_the_same_count) {
    cr_assert_eq(measure(try_perft, try_listing), BENCH_DONE);
    cr_assert_eq(measure(try_playing, steady), BENCH_DONE);
}

/* A game that stopped at a mistyped move would give fewer. */
Test(bench, samples_every_game_to_its_end) {
    cr_assert_eq(games_workload(false).count, 3 + 2 + 6 + 6 + 7);
}

Test(bench, chess960_positions_are_chess960) {
    const Workload workload = chess960_workload(true);
    cr_assert_gt(workload.count, 1);
    for (size_t i = 0; i < workload.count; i++)
        cr_assert(workload.positions[i].chess960 && workload.positions[i].fullmove_number > 1);
}

Test(bench, the_lopsided_tree_has_one_first_move) {
    const Workload workload = lopsided_workload(true);
    arb_state state;
    cr_assert(arb_load(&state, arb_mailbox(), &workload.positions[0], NULL));
    cr_assert_eq(arb_count(&state, 1), 1);
}

Test(bench, writes_text_and_json) {
    const Run result = run("arbiter bench --quick --only startup --json bench.json");
    assert_status(result, 0);
    assert_contains(result.out, "Start-up, in milliseconds");
    assert_contains(result.out, "Machine  ");
    cr_assert(strstr(scratch_read("bench.json"), "\"id\": \"startup\""));
}

Test(bench, times_whole_runs_and_only_those_that_conform) {
    scratch_write("good.pgn", "1. e4 e5 *\n");
    scratch_write("bad.pgn", "1. e4 e4 *\n");
    Run result = run("arbiter bench --quick --rounds 1 --only games --games good.pgn");
    assert_status(result, 0);
    assert_contains(result.out, "in processor seconds");
    assert_contains(result.out, "legality");
    assert_status(run("arbiter bench --quick --rounds 1 --only games --games bad.pgn"), 3);
    result = run("arbiter bench --quick --only cases --plugin $BUILD/tabled.so");
    assert_status(result, 0);
    assert_contains(result.out, "As a multiple of '200'");
}

Test(bench, compares_threads_with_one) {
    const Run result = run("arbiter bench --quick --only threads --rounds 1");
    assert_status(result, 0);
    assert_contains(result.out, "lopsided");
}

Test(bench, the_check_and_the_mailbox_alone_visit_the_same_positions) {
    const Workload start = published_workload(0, true);
    Sample alone = {0}, checked = {0};
    cr_assert(
        try_walk(&(Contender){.backend = arb_mailbox()}, start.positions, 3, &alone, &problem));
    cr_assert(
        try_check(&(Contender){.backend = arb_bitboard()}, start.positions, 3, &checked, &problem));
    cr_assert_eq(alone.amount, 1 + 20 + 400);
    cr_assert_eq(checked.amount, alone.amount);
}

Test(bench, a_peer_that_miscounts_is_a_finding) {
    const Run result =
        run("arbiter bench --quick --json - --peer 'faulty --fault no_en_passant uci'");
    assert_status(result, 1);
    assert_contains(result.err, "where the bitboard counts 4865609");
    cr_assert(json_is_string(json_object_get(run_json(), "problem")));
}

Test(bench, refuses_bad_usage) {
    const char *const arguments[] = {"--only sums", "--rounds 0", "--peer ./absent", "--json a/b"};
    for (size_t i = 0; i < 4; i++) {
        const Run result = run("arbiter bench %s", arguments[i]);
        assert_status(result, 2);
        cr_assert_str_empty(result.out);
    }
}
