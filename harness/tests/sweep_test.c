/* Sweeps: their classes and positions, batches for plugins, and going on where a run stopped. */
#include "harness/cases/generate/sweep.h"
#include "harness/rules/board.h"
#include "harness/support/random.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static Sweep sweep;

static void start(const char *material, bool chess960) {
    Text problem = {0};
    cr_assert(sweep_start(&sweep, material, chess960, 1, 1, &problem), "%s", text_string(&problem));
}

/* The Syzygy tablebases have 5, 30, 110 and 365 files for three to six pieces, and none for two. */
Test(sweep, a_number_stands_for_every_class_up_to_it) {
    static const size_t classes[] = {1, 6, 36, 146, 511};
    for (int pieces = '2'; pieces <= '6'; pieces++) {
        start((char[]){pieces, '\0'}, false);
        cr_assert_eq(sweep.class_count, classes[pieces - '2']);
    }
}

static bool is_listed(const PositionList *list, const arb_position *position) {
    for (size_t i = 0; i < list->count; i++)
        if (memcmp(&list->items[i], position, sizeof *position) == 0)
            return true;
    return false;
}

Test(sweep, keeps_just_the_positions_that_the_library_calls_ordinary) {
    start("6", false);
    Random random = {1};
    for (int tried = 0; tried < 20000; tried++) {
        const Material *material = &sweep.classes[random_below(&random, 511)].material;
        /* Every other placement is crowded into a corner, where last moves are scarce. */
        const uint64_t placement = random_next(&random) & (tried % 2 ? ~0ull : 0333333333333ull);
        arb_position position = arb_empty_position();
        bool is_in_order = true;
        for (size_t i = 0; i < material->count; i++) {
            position.board[placement >> 6 * i & 63] = material->pieces[i];
            is_in_order &= i == 0 || material->pieces[i] != material->pieces[i - 1] ||
                           (placement >> 6 * i & 63) > (placement >> 6 * (i - 1) & 63);
        }
        PositionList list;
        placement_expand(material, placement, false, &list);
        for (; position.turn <= ARB_BLACK; position.turn++) {
            const bool belongs = is_in_order && count_pieces(&position) == material->count &&
                                 arb_validate(&position, NULL) && arb_is_ordinary(&position, NULL);
            const arb_position swapped = arb_swap_colors(&position);
            cr_assert(is_listed(&list, &position) == belongs &&
                      (material->is_symmetric || is_listed(&list, &swapped) == belongs));
        }
    }
}

#define TABLED "arbiter check --plugin $BUILD/tabled.so "
#define FAULTY "arbiter check --plugin $BUILD/faulty.so "

static json_int_t reported(const char *key) {
    return json_integer_value(json_object_get(run_json(), key));
}

/* Two kings can stand apart in 3,612 ways, with either side to move. */
Test(sweep, batches_compare_every_position_once) {
    const Run result = run(TABLED "--sweep 2 --jobs 2 --json -");
    assert_status(result, 0);
    assert_contains(result.err, "the sweep was complete: 7224 positions");
    cr_assert(reported("cases") == 7224 && reported("positions") == 7224);
}

/* With --cases, a sweep goes position by position. */
Test(sweep, batches_have_the_positions_and_topics_of_the_ordinary_way) {
    assert_status(run(FAULTY "--sweep KRvKP --shard 1/16001 --json - --cases 99999"), 0);
    const json_int_t cases = reported("cases");
    assert_status(run(FAULTY "--sweep KRvKP --shard 1/16001 --json - "
                             "--require position,san,status,accepts-move,stalemate"),
                  0);
    cr_assert(cases > 1000 && reported("cases") == cases);
    cr_assert_geq(
        json_integer_value(json_object_get(json_object_get(run_json(), "ledger"), "compared")),
        4 * cases);
}

/* Shard 8 of 64 has the rook, or the knight, on h1. */
Test(sweep, a_batch_shows_a_fault_in_any_topic) {
    static const char *const faults[][3] = {
        {"hangs_when_castling_gives_check", "KRvK", "hang."},
        {"lone_black_knight_called_sufficient", "KNvK", "status."},
        {"san_leaves_castling_check_unmarked", "KRvK", "san."},
        {"fen_written_with_dash_for_white", "KRvK", "position."}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const Run result =
            run("FAULTY_FAULTS=%s " FAULTY
                "--sweep %s --shard 8/64 --timeout 0.5 --fail-fast --jobs 1 --json -",
                faults[i][0], faults[i][1]);
        assert_status(result, 1);
        assert_contains(result.out, faults[i][2]);
    }
}

Test(sweep, a_batch_shows_a_wrong_table) {
    const Run result = run("TABLED_SEED=3 " TABLED "--sweep KvK");
    assert_status(result, 1);
    assert_contains(result.out, "misses a king move");
}

Test(sweep, a_mishap_in_a_batch_is_survived_and_said) {
    static const char *const mishaps[][2] = {{"crash", "exit 9 in a batch"},
                                             {"hang", "did not answer"},
                                             {"wrong", "rightly when asked again"}};
    for (size_t i = 0; i < sizeof mishaps / sizeof *mishaps; i++) {
        const Run result = run("rm -f mishap; TABLED_MISHAP=%s " TABLED
                               "--sweep KvK --jobs 1 --timeout 1 --json -",
                               mishaps[i][0]);
        assert_status(result, 3);
        assert_contains(result.out, mishaps[i][1]);
        cr_assert(!strstr(result.out, "was complete") && reported("cases") == 7224);
    }
}

/* With --cases, the plugin is asked as an adapter is. */
Test(sweep, a_mishap_in_flight_is_said_too) {
    static const char *const mishaps[][2] = {{"crash", "exit 9"},
                                             {"wrong", "rightly when asked again"}};
    for (size_t i = 0; i < sizeof mishaps / sizeof *mishaps; i++) {
        const Run result = run("rm -f mishap; TABLED_MISHAP=%s " TABLED
                               "--sweep KvK --shard 1/2 --jobs 1 --cases 9999 --json -",
                               mishaps[i][0]);
        assert_status(result, 3);
        assert_contains(result.out, mishaps[i][1]);
    }
}

/* It ends as soon as a second position waits behind a count. */
Test(sweep, an_engine_that_bears_no_questions_in_flight_is_not_blamed) {
    const Run result = run("TABLED_IMPATIENT=1 arbiter check --uci $BUILD/tabled --sweep KvK "
                           "--shard 1/15 --jobs 1 --json -");
    assert_status(result, 0);
    assert_contains(result.out, "the sweep was complete");
    assert_contains(result.out, "one at a time");
}

Test(sweep, goes_on_where_it_stopped) {
    assert_status(run(TABLED "--sweep KvK --resume k.json --cases 2001"), 3);
    assert_status(run(TABLED "--sweep kk --resume k.json --cases 2001"), 3);
    for (int again = 0; again < 2; again++) {
        const Run result = run(TABLED "--sweep KvK --resume k.json --json -");
        assert_status(result, 0);
        assert_contains(result.out, "the sweep was complete: 7224 positions");
        cr_assert_eq(reported("cases"), 7224 - 4000);
    }
}

Test(sweep, never_goes_on_past_a_finding) {
    for (int again = 0; again < 2; again++)
        assert_status(run("TABLED_SEED=3 arbiter check --uci $BUILD/tabled --sweep KvK --shard 1/3 "
                          "--resume k.json"),
                      1);
}

Test(sweep, refuses_the_progress_of_another_run_and_keeps_it) {
    assert_status(run("cp $BUILD/tabled.so p.so && arbiter check --plugin p.so --sweep KvK "
                      "--shard 1/9 --resume k.json && cp k.json before.json"),
                  0);
    assert_contains(run("arbiter check --plugin p.so --sweep KvK --resume k.json").err,
                    "another 'shard'");
    Run result = run("cp $BUILD/faulty.so p.so && "
                     "arbiter check --plugin p.so --sweep KvK --shard 1/9 --resume k.json");
    assert_status(result, 2);
    assert_contains(result.err, "another 'build'");
    assert_status(run("cmp k.json before.json"), 0);
    assert_status(run("arbiter check --sweep KvK --resume r.json --json r.json"), 2);
    scratch_write("notes.txt", "mine\n");
    assert_status(run("arbiter check --sweep KvK --resume notes.txt"), 2);
    cr_assert_str_eq(scratch_read("notes.txt"), "mine\n");
}
