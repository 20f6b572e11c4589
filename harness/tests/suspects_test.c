/* Ranking lines, and putting findings on them. ci/examples-test does both on compiled code. */
#include "harness/campaign/database.h"
#include "harness/campaign/spectrum.h"
#include "harness/cases/neighbours.h"
#include "harness/tests/support.h"
#include "reports/writers.h"

#include <arbiter/position.h>
#include <criterion/criterion.h>
#include <string.h>

static const char source[] = "void always(void) {\n"
                             "void castle(void) {\n"
                             "\tif (is_safe(king))\n"
                             "void knights(void) {\n"
                             "bool is_safe(int square) {\n";

/* Of the two C++ functions, the first only has a parameter of the type is_safe. */
static char *lcov(const char *taken, int castles, int knights) {
    return format_string(
        "SF:%s\nFN:1,always\nFN:2,a.c:castle\nFN:4,knights\nFN:11,_ZN5chess4initENS_7is_safeE\n"
        "FN:5,_ZNK5chess7is_safeEi\n"
        "DA:1,1\nDA:2,%d\nDA:3,%d\nDA:4,%d\n"
        "DA:5,1\nDA:6,1\nDA:7,1\nDA:8,1\nDA:9,1\nDA:10,1\n"
        "DA:11,1\nDA:12,1\nDA:13,1\nDA:14,1\nDA:15,1\nDA:16,1\n"
        "BRDA:3,0,0,%s\nend_of_record\n",
        scratch_path("a.c"), castles, castles, knights, taken);
}

Test(suspects, a_branch_that_failing_runs_never_take_comes_first) {
    scratch_write("a.c", source);
    char *runs[] = {lcov("0", 1, 1), lcov("0", 1, 0), lcov("1", 1, 1), lcov("-", 0, 0)};
    Spectrum *spectrum = spectrum_new(runs[0]);
    for (size_t i = 1; i < 4; i++)
        spectrum_add(spectrum, runs[i], i < 2);
    json_t *ranked = spectrum_rank(spectrum, 5);
    cr_assert_eq(json_array_size(ranked), 3, "what always runs is no suspect");
    const json_t *best = json_array_get(ranked, 0);
    cr_assert_str_eq(text_of(best, "function"), "castle");
    cr_assert_str_eq(text_of(best, "text"), "if (is_safe(king))");
    cr_assert(integer_of(best, "line") == 3 && real_of(best, "score") == 1);
    cr_assert_str_eq(text_of(json_array_get(ranked, 1), "function"), "_ZNK5chess7is_safeEi");
    cr_assert_eq(real_of(json_array_get(ranked, 2), "score"), 0.5, "1 / sqrt(2 * 2)");
    json_decref(ranked);
    spectrum_free(spectrum);
    for (size_t i = 0; i < 4; i++)
        free(runs[i]);
}

Test(suspects, neighbours_are_valid_games) {
    const arb_position start = arb_start_position();
    Case game = {0};
    Random random = {1};
    case_reset(&game, &start);
    case_push(&game, arb_move_of(6, 21, ARB_NORMAL));
    unsigned steps = 0;
    for (int i = 0; i < 2000; i++) {
        steps += case_step_aside(&game, &random);
        arb_state state;
        cr_assert(arb_load(&state, arb_mailbox(), &game.start, NULL));
        cr_assert(arb_is_legal(&state, game.moves[0]));
    }
    cr_assert(steps > 500 && memcmp(&game.start, &start, sizeof start) != 0);
    case_free(&game);
}

static const json_t *place_of(const json_t *result) {
    return json_object_get(json_array_get(json_object_get(result, "locations"), 0),
                           "physicalLocation");
}

static void assert_place(const json_t *results, size_t index, const char *uri, int line) {
    const json_t *place = place_of(json_array_get(results, index));
    cr_assert_str_eq(text_of(json_object_get(place, "artifactLocation"), "uri"), uri);
    cr_assert_eq(integer_of(json_object_get(place, "region"), "startLine"), line);
}

#define FINDING(id)                                                                                \
    "{\"id\":\"" id "\",\"kind\":\"moves\",\"summary\":\"[a](b) {0}\","                            \
    "\"fen\":\"k7/8/8/8/8/8/8/K7 w - - 0 1\""

Test(suspects, sarif_puts_open_findings_on_their_lines) {
    json_t *report = json_loads(
        "{\"verdict\":\"findings\",\"findings\":["                                      //
        FINDING("wrong") ",\"suspects\":[{\"file\":\"src/a b.c\",\"line\":7}]},"        //
        FINDING("crash") ",\"crash\":{\"stack\":[{\"file\":\"/usr/lib.c\",\"line\":1}," //
                         "{\"file\":\"/top/b.c\",\"line\":9}]}},"                       //
        FINDING("known") ",\"known\":true}," FINDING("gone") ",\"state\":\"fixed\"},"   //
        FINDING("bare") "}]}",
        0, NULL);
    Text text = {0};
    report_sarif(report, &(SarifPlaces){"/top", "arbiter.ini"}, &text);
    json_t *log = json_loads(text.data, 0, NULL);
    const json_t *results =
        json_object_get(json_array_get(json_object_get(log, "runs"), 0), "results");
    cr_assert_eq(json_array_size(results), 3);
    assert_place(results, 0, "src/a%20b.c", 7);
    assert_place(results, 1, "b.c", 9);
    assert_place(results, 2, "arbiter.ini", 1);
    assert_contains(text_of(json_object_get(json_array_get(results, 0), "message"), "text"),
                    "\\[a\\](b) {{0}}");
    json_decref(log);
    json_decref(report);
    text_free(&text);
}
