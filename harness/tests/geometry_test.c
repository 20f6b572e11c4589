/* The cases that cover a move generator's tables. */
#include "harness/cases/generate/geometry.h"
#include "harness/subjects/plugin.h"
#include "harness/support/memory.h"
#include "harness/tests/support.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The sizes of the usual magic tables. Rooks and bishops have 1,456 moves on an empty board and
 * knights 336. A line of n squares has 2 * C(n, 3) pins, 2,576 in all; of those, 2 * 112 have
 * the pinned piece on an end rank, where no pawn stands. */
Test(geometry, has_the_known_numbers_of_entries) {
    cr_assert_eq(geometry_entry_count(TABLE_ROOKS), 102400);
    cr_assert_eq(geometry_entry_count(TABLE_BISHOPS), 5248);
    cr_assert_eq(geometry_entry_count(TABLE_CHECKS), 1456 * 63 + 336);
    cr_assert_eq(geometry_entry_count(TABLE_PINS), 4 * 2576 + 2 * (2576 - 2 * 112));
}

typedef struct {
    char fen[ARB_FEN_SIZE], moves[4][ARB_UCI_SIZE];
    size_t length;
    uint64_t right_answer;
} Probe;

/* A hash of the moves that the plugin lists. */
static uint64_t answer_to(const arb_plugin *plugin, const Probe *probe) {
    static char text[ARB_PLUGIN_TEXT_SIZE];
    plugin->load(NULL, probe->fen, 0);
    for (size_t ply = 0; ply < probe->length; ply++)
        plugin->play(NULL, probe->moves[ply]);
    plugin->moves(NULL, text, sizeof text);
    uint64_t hash = 0;
    for (size_t i = 0, length = strlen(text); i < length; i++)
        hash = hash * 1000003 + (unsigned char)text[i];
    return hash;
}

static const arb_plugin *load_tabled(void) {
    char *path = format_string("%s/tabled.so", getenv("ARBITER_BUILD"));
    Text problem = {0};
    const arb_plugin *plugin = plugin_load(path, &problem);
    cr_assert(plugin, "%s", text_string(&problem));
    text_free(&problem);
    free(path);
    return plugin;
}

static size_t make_probes(Probe *probes, size_t most) {
    const arb_plugin *plugin = load_tabled();
    Geometry *geometry = geometry_new(7, true);
    uint64_t covered[TABLE_COUNT] = {0};
    size_t count = 0;
    Case test_case = {0};
    for (GeometryShare share; geometry_next(geometry, &test_case, &share);) {
        cr_assert(count + 2 <= most && (count % 16 || arb_is_ordinary(&test_case.start, NULL)));
        covered[share.table] += share.entries;
        for (size_t length = share.first_ply; length <= test_case.length; length++) {
            Probe *probe = &probes[count++];
            case_fen(&test_case, probe->fen);
            for (; probe->length < length; probe->length++)
                arb_uci_write(test_case.moves[probe->length], false, probe->moves[probe->length]);
            probe->right_answer = answer_to(plugin, probe);
        }
    }
    for (GeometryTable table = 0; table < TABLE_COUNT; table++)
        cr_assert_eq(covered[table], geometry_entry_count(table), "%s", geometry_name(table));
    case_free(&test_case);
    geometry_free(geometry);
    return count;
}

Test(geometry, covers_every_entry_and_shows_any_wrong_one) {
    enum { MOST_PROBES = 52000 };
    const char *asked = getenv("GEOMETRY_ERRORS"); /* for a longer trial */
    const int errors = asked ? atoi(asked) : 45;
    Probe *probes = allocate(MOST_PROBES, sizeof *probes);
    const size_t count = make_probes(probes, MOST_PROBES);
    for (int seed = 0; seed < errors; seed++) {
        char text[16];
        snprintf(text, sizeof text, "%d", seed);
        setenv("TABLED_SEED", text, 1);
        const arb_plugin *plugin = load_tabled();
        size_t agreeing = 0;
        while (agreeing < count &&
               answer_to(plugin, &probes[agreeing]) == probes[agreeing].right_answer)
            agreeing++;
        cr_expect_lt(agreeing, count, "TABLED_SEED=%d changes no answer", seed);
    }
    free(probes);
}

static const json_t *table_in_report(size_t table, const char *key) {
    return json_object_get(json_array_get(json_object_get(run_json(), "geometry"), table), key);
}

/* Seed 8 spoils one square's effect on the castling rights. */
Test(geometry, the_report_claims_a_table_only_when_all_of_it_was_right) {
    const Run result = run("arbiter check --plugin $BUILD/tabled.so --cases 4400 --json -");
    assert_status(result, 0);
    assert_contains(result.err, "in full: castling-rights\n");
    cr_assert(json_is_true(table_in_report(TABLE_RIGHTS, "complete")));
    cr_assert(json_is_false(table_in_report(TABLE_STEPS, "complete")));
    cr_assert_gt(json_integer_value(table_in_report(TABLE_STEPS, "right")), 0);
    cr_assert_eq(json_integer_value(table_in_report(TABLE_ROOKS, "right")), 0);
    assert_status(run("TABLED_SEED=8 arbiter check --uci $BUILD/tabled --cases 4400 --json -"), 1);
    cr_assert(json_is_false(table_in_report(TABLE_RIGHTS, "complete")));
}
