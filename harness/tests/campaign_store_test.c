#include "harness/campaign/corpus.h"
#include "harness/campaign/failure.h"
#include "harness/campaign/summary.h"
#include "harness/support/files.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

static Store *open_store(const char *name) {
    Store *store = store_open(scratch_path(name), true);
    cr_assert(store);
    return store;
}

static void put_run(Store *store, const char *id, double started, int executions) {
    cr_assert(database_change(
        &store->database, "put-run",
        json_pack("{ss sb ss ss sf sf ss ss si si si ss sf sf si si si si si s[]}", "id", id,
                  "merged", true, "subject", "s", "revision", id, "started", started, "updated",
                  started + 60, "state", "finished", "seed", "1", "jobs", 1, "shard", 0, "shards",
                  0, "sweep", "", "seconds", 60.0, "cpu_seconds", 60.0, "executions", executions,
                  "cells", 1, "cell_total", 2, "edges", 3, "corpus", 4, "doubts")));
}

static void see(Store *store, const char *id, double at) {
    cr_assert(database_change(&store->database, "put-finding",
                              json_pack("{ss ss s{ss} ss sb sf ss sf ss}", "subject", "s", "id", id,
                                        "finding", "id", id, "found_by", "rules", "replays", true,
                                        "first_at", at, "first_revision", "r", "last_at", at,
                                        "last_revision", "r")));
}

static void fix(Store *store, const char *id, double last_at, double at) {
    cr_assert(database_change(&store->database, "fix-finding",
                              json_pack("{ss ss sf sf ss}", "subject", "s", "id", id, "last_at",
                                        last_at, "now", at, "revision", "r")));
}

static void assert_state(Store *store, const char *id, const char *state) {
    json_t *rows = store_findings(store, "s", id);
    cr_assert_str_eq(text_of(json_array_get(rows, 0), "state"), state);
    json_decref(rows);
}

static json_t *contents(Store *store) {
    json_t *summary = store_summary(store, NULL, &(Tolerance){0});
    cr_assert(summary);
    json_object_del(summary, "store");
    return summary;
}

Test(campaign_store, a_finding_is_new_then_known_then_fixed_then_back) {
    enum { DAY = 86400 };
    static const int expected[4][3] = {{1, 0, 1}, {0, 0, 1}, {0, 1, 0}, {0, 0, 1}};
    Store *store = open_store("store");
    put_run(store, "1", 0, 1);
    see(store, "f", 10);
    assert_state(store, "f", "new");
    put_run(store, "2", DAY, 1);
    see(store, "f", DAY + 10);
    assert_state(store, "f", "known");
    put_run(store, "3", 2 * DAY, 1);
    fix(store, "f", DAY + 10, 2 * DAY + 10);
    assert_state(store, "f", "fixed");
    put_run(store, "4", 3 * DAY, 1);
    see(store, "f", 3 * DAY + 10);
    assert_state(store, "f", "back");
    json_t *summary = contents(store);
    for (size_t i = 0; i < 4; i++) {
        const json_t *night = json_array_get(json_object_get(summary, "nights"), i);
        cr_assert_eq(integer_of(night, "new"), expected[i][0]);
        cr_assert_eq(integer_of(night, "fixed"), expected[i][1]);
        cr_assert_eq(integer_of(night, "open"), expected[i][2]);
    }
    json_decref(summary);
    store_close(store);
}

Test(campaign_store, a_sighting_by_another_run_beats_a_clean_replay) {
    Store *store = open_store("store");
    see(store, "f", 10);
    see(store, "f", 20);
    fix(store, "f", 10, 30);
    assert_state(store, "f", "known");
    store_close(store);
}

Test(campaign_store, a_new_id_keeps_the_history) {
    Store *store = open_store("store");
    see(store, "old", 10);
    see(store, "older", 5);
    for (int i = 0; i < 2; i++)
        database_change(&store->database, "rename-finding",
                        json_pack("{ss ss ss s{}}", "subject", "s", "id", i ? "older" : "old",
                                  "new_id", "finer", "finding"));
    json_t *rows = store_findings(store, NULL, NULL);
    cr_assert_eq(json_array_size(rows), 1);
    cr_assert_str_eq(text_of(json_array_get(rows, 0), "id"), "finer");
    cr_assert_eq(real_of(json_array_get(rows, 0), "first_at"), 5);
    json_decref(rows);
    store_close(store);
}

Test(campaign_store, merging_in_any_order_and_any_number_of_times_gives_the_same) {
    Store *parts[] = {open_store("a"), open_store("b"), open_store("c")};
    for (int i = 0; i < 3; i++)
        put_run(parts[i], (const char[]){(char)('a' + i), 0}, 100 * i, 1 << i);
    see(parts[0], "stays-fixed", 10);
    see(parts[1], "stays-fixed", 110);
    fix(parts[1], "stays-fixed", 110, 120);
    see(parts[1], "returns", 110);
    fix(parts[1], "returns", 110, 120);
    see(parts[2], "returns", 210);
    Store *one = open_store("one");
    Store *other = open_store("other");
    for (int i = 0; i < 3; i++)
        cr_assert(store_merge(one, parts[i]));
    for (int i = 8; i >= 0; i--)
        cr_assert(store_merge(other, parts[i % 3]));
    cr_assert(store_merge(other, one));
    json_t *first = contents(one);
    json_t *second = contents(other);
    cr_assert(json_equal(first, second));
    cr_assert_eq(integer_of(json_object_get(first, "totals"), "executions"), 7);
    assert_state(one, "stays-fixed", "fixed");
    assert_state(one, "returns", "back");
    json_decref(first);
    json_decref(second);
    store_close(one);
    store_close(other);
    for (int i = 0; i < 3; i++)
        store_close(parts[i]);
}

Test(campaign_store, keeps_only_the_newest_runs) {
    Store *store = open_store("store");
    put_run(store, "old", 100, 1);
    put_run(store, "new", 300, 2);
    put_run(store, "middle", 200, 4);
    database_change(&store->database, "tidy-runs", json_pack("{si}", "keep", 2));
    json_t *summary = contents(store);
    cr_assert_eq(integer_of(json_object_get(summary, "totals"), "executions"), 6);
    json_decref(summary);
    store_close(store);
}

Test(campaign_store, refuses_another_format_and_leaves_it_alone) {
    Store *store = open_store("store");
    database_script(&store->database, "PRAGMA user_version = 2");
    store_close(store);
    const Run result = run("cp store/campaign.sqlite before; arbiter campaign run store; "
                           "status=$?; cmp before store/campaign.sqlite && exit $status");
    assert_status(result, 2);
    assert_contains(result.err, "has format 2");
}

Test(campaign_corpus, has_each_input_once_and_minimising_spares_what_came_later) {
    run("mkdir in seeds kept later; printf a >in/1; printf a >in/2; printf bb >in/3; : >in/empty; "
        "printf a >kept/x; printf ccc >later/1");
    char *root = strdup(scratch_path(""));
    cr_assert(chdir(root) == 0);
    cr_assert(corpus_import("corpus", "in"));
    cr_assert_eq(corpus_trim("corpus"), 2);
    corpus_sample("corpus", "seeds", SIZE_MAX, &(Random){1});
    cr_assert(corpus_import("corpus", "later"));
    corpus_reduce("corpus", "seeds", "kept");
    const Run result = run("grep -h . corpus/* | sort");
    cr_assert_str_eq(result.out, "a\nccc\n");
    free(root);
}

Test(campaign_corpus, drops_the_largest_beyond_its_bound) {
    run("mkdir corpus; cd corpus; echo the largest >0; for i in $(seq %d); do echo >$i; done",
        CORPUS_MOST_FILES);
    cr_assert_eq(corpus_trim(scratch_path("corpus")), CORPUS_MOST_FILES);
    cr_assert_not(file_exists(scratch_path("corpus/0")));
}

Test(campaign_failure, is_named_by_its_kind_and_the_first_function_of_the_subject) {
    static const char *const cases[][2] = {
        {"    #0 0x1 in __asan_memcpy (/x/replay+0x1)\n    #1 0x2 in add_Move /src/a.c:3:1\n"
         "SUMMARY: AddressSanitizer: heap-buffer-overflow (/x/replay+0x1) in __asan_memcpy\n",
         "crash.heap-buffer-overflow.add-move"},
        {"    #0 0x1 in Board::play(int) const /src/a.cpp:3\n"
         "SUMMARY: UndefinedBehaviorSanitizer: invalid-shift-base a.cpp:3:1 in\n",
         "crash.invalid-shift-base.board--play"},
        {"    #0 0x1 in malloc (/x/replay+0x1)\n    #1 0x2 in load /src/a.c:3\n"
         "SUMMARY: AddressSanitizer: 40 byte(s) leaked in 1 allocation(s).\n",
         "crash.leak.load"},
        {"SUMMARY: Arbiter: fen-round-trip: 8/8\n    #0 0x1 in fuzz_fail /src/a.c:3\n",
         "crash.fen-round-trip.fen"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Failure failure = {0};
        cr_assert(crash_report_read(cases[i][0], &failure.crash));
        char *id = failure_id(&failure, TARGET_FEN);
        cr_assert_str_eq(id, cases[i][1]);
        free(id);
    }
}
