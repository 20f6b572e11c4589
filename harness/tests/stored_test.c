/* What users stored must open in every later version. The files of stored/format-N are never made
 * again: each was written by the program while its format was N. Their engine castled through check
 * and promoted only to a queen, and the second fault was mended before the store's second run. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <sqlite3.h>
#include <string.h>

#define CASTLING "moves.extra.castling-through-check"
#define PROMOTION "moves.missing.promotion.rook"

static void set_up(const char *faults) {
    scratch_write("engine", "#!/bin/sh\nexec faulty $(cat faults) uci\n");
    scratch_write("faults", faults);
    const Run result = run("chmod +x engine; cp \"$SOURCE\"/harness/tests/stored/format-1/* .");
    assert_status(result, 0);
}

static size_t size_of(const char *key) {
    return json_array_size(json_object_get(run_json(), key));
}

static void restore_the_store(void) {
    sqlite3 *database;
    run("mkdir store");
    cr_assert_eq(sqlite3_open(scratch_path("store/campaign.sqlite"), &database), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(database, scratch_read("store.sql"), NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

Test(stored, a_report_of_format_1_is_still_a_baseline) {
    set_up("--fault castles_through_check");
    Run result = run("arbiter check --uci ./engine --cases 200 --baseline check.json --json -");
    assert_status(result, 0);
    cr_assert_eq(size_of("findings"), 1);
    cr_assert_eq(size_of("fixed"), 1);
    result = run("arbiter check --uci ./engine --cases 200 --baseline campaign.json");
    assert_status(result, 0);
    assert_contains(result.out, "castles through");
}

Test(stored, a_suite_of_format_1_still_shows_its_faults) {
    set_up("--fault castles_through_check --fault promotes_only_to_queen");
    const Run result = run("arbiter check findings.epd --uci ./engine --json -");
    assert_status(result, 1);
    cr_assert_eq(size_of("findings"), 2);
}

Test(stored, reports_of_format_1_are_still_drawn) {
    set_up("");
    const Run result = run("arbiter report --check check.json --campaign campaign.json --html -");
    assert_status(result, 0);
    assert_contains(result.out, CASTLING);
    assert_contains(result.out, PROMOTION);
    assert_contains(result.out, "2026-12-25");
}

Test(stored, a_store_of_format_1_keeps_its_history_and_carries_on) {
    set_up("");
    restore_the_store();
    Run result = run("arbiter campaign report store --json -");
    assert_status(result, 1);
    cr_assert_eq(size_of("runs"), 2);
    cr_assert_str_eq(run_state_of("findings", "id", CASTLING), "known");
    cr_assert_str_eq(run_state_of("findings", "id", PROMOTION), "fixed");
    result = run("arbiter campaign run store --uci ./engine --sweep KvK --jobs 1 --json -");
    assert_status(result, 0);
    cr_assert_eq(size_of("runs"), 3);
    cr_assert_str_eq(run_state_of("findings", "id", CASTLING), "fixed");
}
