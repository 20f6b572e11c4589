/* check --base, --replay and --sarif. */
#include "harness/check/slowdown.h"
#include "harness/support/random.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define CHECK "arbiter check --jobs 1 --slowdown 0 --json - "

static Run against(const char *old_faults, const char *new_faults, int cases) {
    return run(CHECK "--cases %d --base 'faulty %s%s adapter' --adapter 'faulty %s%s adapter'",
               cases, *old_faults ? "--fault " : "", old_faults, *new_faults ? "--fault " : "",
               new_faults);
}

static const json_t *first_of(const char *list) {
    return json_array_get(json_object_get(run_json(), list), 0);
}

static const char *string_of(const json_t *object, const char *key) {
    cr_assert(json_is_string(json_object_get(object, key)), "no %s", key);
    return json_string_value(json_object_get(object, key));
}

Test(base, a_fault_of_both_is_known) {
    const Run result = against("no_en_passant", "no_en_passant", 200);
    assert_status(result, 0);
    cr_assert(json_is_true(json_object_get(first_of("findings"), "known")));
    cr_assert_null(first_of("fixed"));
}

Test(base, a_fault_of_the_old_one_is_fixed) {
    const Run result = against("no_en_passant", "", 200);
    assert_status(result, 0);
    cr_assert_null(first_of("findings"));
    assert_contains(result.out, "en-passant");
    cr_assert_not_null(first_of("fixed"));
}

Test(base, a_grown_fault_fails_on_a_witness_that_the_old_one_gets_right) {
    Run result = against("no_en_passant_on_a3", "no_en_passant", 200);
    assert_status(result, 1);
    const char *reproduce = string_of(first_of("findings"), "reproduce");
    result = run("%s --adapter 'faulty --fault no_en_passant_on_a3 adapter'", reproduce);
    assert_status(result, 0);
}

Test(base, more_wrong_moves_in_one_position_fail) {
    const Run result = run(CHECK "--fen '7k/8/8/1p6/Pp6/8/8/K7 b - a3 0 1' --depth 1 "
                                 "--base 'faulty --fault no_en_passant uci' "
                                 "--uci 'faulty --fault no_en_passant uci'");
    assert_status(result, 0);
    const Run worse = run(CHECK "--fen '7k/8/8/8/Pp6/8/6p1/K7 b - a3 0 1' --depth 1 "
                                "--base 'faulty --fault no_en_passant uci' "
                                "--uci 'faulty --fault no_en_passant,promotes_only_to_queen uci'");
    assert_status(worse, 1);
    assert_contains(string_of(first_of("findings"), "id"), "promotion");
}

Test(base, one_that_is_missing_is_an_error) {
    const Run result = run("arbiter check --cases 5 --adapter 'faulty adapter' --base ./not-built");
    assert_status(result, 2);
    assert_contains(result.out, "the base './not-built' cannot be run");
}

/* Up to a third either way, and now and then a stall of one side. */
static SpeedVerdict verdict_under_noise(double truth, uint64_t seed) {
    Random random = {seed};
    double ratios[400];
    for (size_t count = 1; count <= 400; count++) {
        const double stall = !random_one_in(&random, 5) ? 1 : random_one_in(&random, 2) ? 8 : 0.125;
        ratios[count - 1] =
            truth * stall * random_between(&random, 75, 100) / random_between(&random, 75, 100);
        const SpeedVerdict verdict = speed_ratio(ratios, count, 1.25).verdict;
        if (verdict != SPEED_IS_UNDECIDED)
            return verdict;
    }
    return SPEED_IS_UNDECIDED;
}

Test(base, noise_does_not_decide_speed) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        cr_assert_eq(verdict_under_noise(1.0, seed), SPEED_HOLDS);
        cr_assert_eq(verdict_under_noise(1.5, seed), SPEED_IS_SLOWER);
    }
}

Test(base, a_stored_finding_is_replayed) {
    Run result = run("arbiter campaign run store --jobs 1 --seconds 60 --first "
                     "--adapter 'faulty --fault no_en_passant adapter'");
    assert_status(result, 1);
#define ONE_CASE "--fen startpos --depth 1 --adapter 'faulty --fault no_en_passant adapter' "
    result = run(CHECK ONE_CASE "--replay not-yet");
    assert_status(result, 0);
    assert_contains(result.out, "nothing was replayed");
    result = run(CHECK ONE_CASE "--replay store");
    assert_status(result, 1);
    assert_contains(result.out, "en-passant");
}

Test(base, a_stored_corpus_is_replayed) {
    run("arbiter campaign run store --jobs 1 --seconds 0.1 --adapter 'faulty adapter';"
        "mkdir -p store/corpus/0/positions;"
        "cp $SOURCE/fuzz/inputs/positions/* store/corpus/0/positions");
    const Run result = run(CHECK "--fen startpos --adapter 'faulty adapter' --replay store");
    assert_status(result, 0);
    assert_contains(result.out, "2 of the store's 2 cases were replayed");
}
