/* What a campaign says of a finding and lets its owner do: revisions, bisect, accept, --fail-on. */
#include "harness/campaign/store.h"
#include "harness/tests/campaign_support.h"

TestSuite(campaign_finding, .timeout = 600);

#define CASTLING "moves.extra.castling-through-check"
#define CRASH_ID "crash.heap-use-after-free.parse"
#define GIT "git -c user.name=t -c user.email=t@example.invalid "

static const char *revision_of(const json_t *finding, const char *event) {
    return text_of(json_object_get(finding, event), "revision");
}

/* Ten commits tagged c1 to c10. c6 brings the fault, and those in `broken` do not build. */
static void make_history(const char *broken) {
    write_script("engine.in", "exec faulty $(sed 's/^/--fault /' faults) uci");
    expect(run("git init -q . && printf '/*\\n!/faults\\n!/engine.in\\n!/build\\n' "
               ">.git/info/exclude && "
               ": >faults && for i in $(seq 10); do "
               "[ $i != 6 ] || echo castles_through_check >faults; "
               "case ' %s ' in *\" $i \"*) echo \"echo error $i; false\" ;; "
               "*) echo \"cp engine.in engine # $i\" ;; esac >build; "
               "git add -A && " GIT "commit -qm \"change $i\" && " GIT
               "tag -am . c$i; done; sh build",
               broken),
           0, "");
}

static void find_the_fault(void) {
    expect(run(ENGINE "--first --seconds 2"), 1, CASTLING);
}

Test(campaign_finding, bisect_names_the_commit_and_leaves_the_tree_alone) {
    make_history("5 7");
    expect(run("git checkout -q c1; " ENGINE "; git checkout -q c10"), 0, "conforms");
    find_the_fault();
    cr_assert_str_eq(revision_of(first_of("findings"), "last_clean"), "c1");
    cr_assert_str_eq(revision_of(first_of("findings"), "first_bad"), "c10");
    expect(run("arbiter campaign bisect store " CASTLING), 2, "--build");
    const Run result =
        run("echo '# mine' >>build; find .git build -type f | sort | xargs cksum >before; "
            "arbiter campaign bisect store " CASTLING " --build 'sh build'");
    expect(result, 3, "is among");
    expect(result, 3, "the build failed: error 5");
    cr_assert(strstr(result.out, "change 5") && strstr(result.out, "change 6") &&
                  !strstr(result.out, "change 7"),
              "%s", result.out);
    expect(run("find .git build -type f | sort | xargs cksum | cmp - before"), 0, "");
    expect(run("arbiter campaign bisect store " CASTLING
               " --build 'cp engine.in engine' >/dev/null 2>&1 && "
               "arbiter campaign status store | grep 'first bad commit'"),
           0, "change 6");
}

Test(campaign_finding, bisect_looks_further_back_when_no_night_was_clean) {
    make_history("9");
    find_the_fault();
    expect(run("arbiter campaign bisect store " CASTLING " --build 'sh build' 2>&1 | tail -n 1"), 0,
           "change 6");
    expect(run("arbiter campaign bisect store " CASTLING " --build 'sh build' --good c8"), 2,
           "--good");
    expect(run("arbiter campaign bisect store " CASTLING " --build 'sh build' --bad c2"), 2,
           "--bad");
}

Test(campaign_finding, a_binary_has_the_revision_that_it_was_built_at) {
    make_history("");
    expect(run("cp \"$BUILD/faulty\" binary && GIT_COMMITTER_DATE=\"$(($(date +%%s) + 60)) +0000\" "
               "git checkout -q c2 && "
               "arbiter campaign run store --uci './binary uci' --seconds 0.1 --jobs 1"),
           0, "was built at c10");
    cr_assert_str_eq(text_of(first_of("runs"), "revision"), "c10");
}

Test(campaign_finding, an_accepted_finding_passes_until_it_is_fixed_and_back) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER), 1, "New tonight");
    expect(run(LIBFUZZER), 1, "Still open");
    expect(run("arbiter campaign accept store " CRASH_ID " --why 'only <tests> use it'"), 0,
           "accepted");
    expect(run(LIBFUZZER "--html page.html"), 0, "accepted because: only <tests> use it");
    assert_contains(scratch_read("page.html"), "only &lt;tests&gt; use it");
    expect(run("arbiter campaign merge copy store"), 0, "accepted because");
    expect(run("arbiter campaign accept copy " CRASH_ID
               " --undo && arbiter campaign merge copy store"),
           1, "1 open");
    make_kit(EXECUTE);
    expect(run("touch mended; " LIBFUZZER), 0, "Fixed");
    expect(run("rm mended; " LIBFUZZER), 1, "New tonight");
}

Test(campaign_finding, fail_on_moves_the_line) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER), 1, "new");
    static const struct {
        const char *severity, *list;
        int by_default, on_fault;
    } cases[] = {
        {"limit", "findings", 1, 0}, {"advice", "advice", 0, 0}, {"fault", "findings", 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Store *store = store_open(scratch_path("store"), true);
        char *sql = format_string(
            "UPDATE findings SET finding_json = json_set(finding_json, '$.severity', '%s')",
            cases[i].severity);
        cr_assert(database_script(&store->database, sql));
        free(sql);
        store_close(store);
        expect(run("arbiter campaign status store"), cases[i].by_default, CRASH_ID);
        expect(run("arbiter campaign status store --fail-on fault"), cases[i].on_fault, CRASH_ID);
        expect(run("arbiter campaign status store --fail-on advice"), 1, CRASH_ID);
        cr_assert_str_eq(text_of(first_of(cases[i].list), "id"), CRASH_ID);
    }
}

Test(campaign_finding, an_older_store_is_read_unchanged_and_gains_tables_when_written) {
    sqlite3 *database;
    run("mkdir store; cp \"$SOURCE\"/harness/tests/stored/format-1/store.sql .");
    cr_assert_eq(sqlite3_open(scratch_path("store/campaign.sqlite"), &database), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(database, scratch_read("store.sql"), NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    expect(run("cp store/campaign.sqlite before; arbiter campaign report store; cmp before "
               "store/campaign.sqlite"),
           0, "1 open finding");
    expect(run("arbiter campaign accept store " CASTLING
               " --why later && arbiter campaign status store"),
           0, "because: later");
    cr_assert_eq(json_array_size(json_object_get(report(), "findings")), 2);
    cr_assert_eq(integer_of(report(), "format"), 1);
}

Test(campaign_finding, a_fault_of_the_search_is_replayed_by_the_referee) {
    write_script("engine", "exec searcher $(sed 's/^/--fault /' faults)");
    scratch_write("faults", "no_move_at_clock_100");
    expect(run(ENGINE "--first --seconds 20"), 1, "search.");
    const Run again = run(ENGINE "--sweep KvK --seconds 0.1");
    expect(again, 1, "Still open");
    cr_assert_not(strstr(again.out, "could not be replayed"));
    expect(run(": >faults; " ENGINE
               "--sweep KvK --seconds 0.1; arbiter campaign status store | grep -c 'Still open'"),
           1, "Fixed");
}

Test(campaign_finding, neither_an_acceptance_nor_its_report_hides_a_fault_that_has_grown) {
    set_faults("no_en_passant_on_a3");
    expect(run(ENGINE "--seconds 3 --seed 1 --json known.json"), 1, "en-passant");
    expect(run("for id in $(arbiter campaign status store | awk '$1 == \"new\" { print $2 }'); do "
               "arbiter campaign accept store $id --why rare; done; " ENGINE "--sweep KvK"),
           0, "because: rare");
    set_faults("no_en_passant");
    expect(run(ENGINE "--sweep KvK"), 1, "Still open");
    expect(run("rm -r store; " ENGINE "--sweep KvK --baseline known.json"), 1, "by baseline");
}
