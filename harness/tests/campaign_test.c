/* Campaigns as a user runs them. A script stands in for sbatch; `make slurm-test` uses Slurm. */
#include "harness/tests/campaign_support.h"

TestSuite(campaign, .timeout = 600);

Test(campaign, follows_a_fault_from_new_to_fixed_and_back) {
    set_faults("castles_through_check");
    expect(run(ENGINE "--revision one --sweep KvK --seconds 0 --name other"), 0,
           "complete, 1 of 1");
    expect(run(ENGINE "--revision one --first --seconds 5"), 1, "FIDE 3.8.2.2");
    cr_assert_str_eq(text_of(first_of("findings"), "state"), "new");
    expect(run("arbiter campaign export store --to suite.epd && arbiter check suite.epd --uci "
               "./engine"),
           1, "3.8.2.2");
    set_faults("");
    expect(run(ENGINE "--name other"), 1, "findings: ");
    expect(run(ENGINE "--revision two"), 0, "at two");
    cr_assert_str_eq(text_of(first_of("findings"), "state"), "fixed");
    set_faults("castles_through_check");
    expect(run(ENGINE "--revision three"), 1, "back");
    const json_t *finding = first_of("findings");
    cr_assert_str_eq(text_of(json_object_get(finding, "first_seen"), "revision"), "one");
    cr_assert_str_eq(text_of(json_object_get(finding, "back"), "revision"), "three");
    expect(run("%s", text_of(finding, "reproduce")), 1, "3.8.2.2");
    expect(
        run("arbiter campaign report store --html page.html && false || grep -c '<svg' page.html"),
        0, "");
}

Test(campaign, shrinks_a_crash_and_keeps_it_open_until_it_replays_clean) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER), 1, "heap-use-after-free in parse");
    expect(run("arbiter campaign export store crash.heap-use-after-free.parse --input; echo ."), 0,
           "BUG.");
    cr_assert_str_eq(text_of(first_of("findings"), "text"), "BUG");
    expect(run("arbiter campaign export store"), 2, "--input exports it");
    make_kit(EXECUTE);
    expect(run(LIBFUZZER), 1, "known");
    expect(run("touch mended; " LIBFUZZER), 0, "fixed");
}

Test(campaign, keeps_and_marks_a_crash_that_does_not_replay) {
    make_kit(CRASH "exit 1");
    expect(run("touch mended; " LIBFUZZER), 1, "DOES NOT REPLAY");
}

Test(campaign, takes_a_timeout_that_replays_clean_for_a_busy_machine) {
    make_kit(EXECUTE "echo slow >\"$work/failures/timeout-1\"; exit 70");
    expect(run(LIBFUZZER), 0, "conforms");
}

Test(campaign, sees_the_crashes_of_afl_although_it_exits_with_0) {
    make_kit(
        EXECUTE
        "mkdir -p \"$work/afl/default/crashes\"; echo BUG >\"$work/afl/default/crashes/id:0\"");
    expect(run(AFL "--no-mutator"), 1, "by afl/fen");
}

Test(campaign, sees_a_seed_that_afl_skips_and_takes_it_out_of_the_corpus) {
    make_kit(EXECUTE "for seed in $(grep -l BUG \"$work\"/seeds/*); do\n"
                     "echo \"Test case 'id:000001,orig:${seed##*/}' results in a crash\"; done");
    expect(run("mkdir -p kit/inputs/fen; echo BUG >kit/inputs/fen/a; " AFL "--no-mutator"), 1,
           "parse");
    expect(run("grep -r BUG store/corpus"), 1, "");
}

Test(campaign, sees_a_seed_that_hangs_although_afl_does_not_name_it_then) {
    make_kit(EXECUTE "seed=$(grep -l BUG \"$work\"/seeds/*)\n"
                     "echo \"Attempting dry run with 'id:000001,orig:${seed##*/}'...\"\n"
                     "echo 'WARNING: Test case results in a timeout (skipping)'");
    write_script("kit/replay", "! grep -q BUG \"$2\" || kill -PROF $$");
    expect(run("mkdir -p kit/inputs/fen; echo BUG >kit/inputs/fen/a; " AFL "--no-mutator"), 1,
           "hang.fen");
}

Test(campaign, a_fuzzer_that_dies_as_it_starts_gives_the_crash_as_a_finding) {
    make_kit("exit 1");
    write_script("kit/replay",
                 "echo '    #0 0x1 in init /src/tables.c:9' >&2\n"
                 "echo 'SUMMARY: UndefinedBehaviorSanitizer: invalid-shift-base' >&2; exit 1");
    expect(run(LIBFUZZER), 1, "at init /src/tables.c:9");
}

Test(campaign, what_the_hook_starts_outlives_it) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER "--on-new 'cat >/dev/null; (sleep 0.3; echo mailed >sent) &'; cat sent"),
           0, "mailed");
}

Test(campaign, a_fuzzer_that_is_missing_died_or_ran_nothing_is_inconclusive) {
    make_kit("echo cannot go on; exit 9");
    expect(run(LIBFUZZER), 3, "libfuzzer/fen died (exit 9)");
    expect(run("cat store/logs/*; arbiter campaign status store"), 3, "cannot go on");
    make_kit("exit 0");
    expect(run(LIBFUZZER), 3, "libfuzzer ran nothing");
    expect(run(AFL), 3, "mutator.so");
    expect(run("rm kit/libfuzzer; " LIBFUZZER), 3, "make fuzz-targets");
}

Test(campaign, targets_built_from_another_engine_are_inconclusive) {
    make_kit(EXECUTE);
    expect(run("cp \"$BUILD/obj/checksum\" kit/libfuzzer.checksum; " LIBFUZZER), 0, "conforms");
    expect(run("echo 1 2 >kit/libfuzzer.checksum; " LIBFUZZER), 3, "built from another engine");
}

Test(campaign, a_baseline_accepts_its_findings_and_no_others) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER "--json baseline.json"), 1, "new");
    expect(run("arbiter campaign status store --baseline baseline.json"), 0, "accepted");
    expect(run(LIBFUZZER "--baseline baseline.json"), 0, "accepted");
    make_kit(EXECUTE "echo other >\"$work/failures/crash-2\"");
    expect(run(LIBFUZZER "--baseline baseline.json"), 1, "1 open finding");
}

Test(campaign, tries_the_hook_until_it_has_succeeded_and_then_never_again) {
    make_kit(CRASH "exit 1");
    const char *hook = "--on-new 'test -e up && cat - \"$ARBITER_FINDINGS\" >>told'";
    expect(run(LIBFUZZER "%s", hook), 1, "the next run tries it again");
    expect(run("touch up; " LIBFUZZER "%s", hook), 1, "known");
    expect(run(LIBFUZZER "%s; grep -c '^FAIL\\|\"id\"' told", hook), 0, "\n2\n");
}

Test(campaign, the_next_run_takes_up_what_a_killed_one_left) {
    make_kit(CRASH "echo fresh >\"$work/new/1\"; echo $$ >worker; exec sleep 300");
    run(LIBFUZZER
        ">/dev/null 2>&1 & " AWAIT("[ -s worker ]") "arbiter campaign status store >live; "
                                                    "kill -9 $!; wait");
    assert_contains(scratch_read("live"), "running");
    expect(run("arbiter campaign status store"), 3, "was killed");
    make_kit(EXECUTE);
    expect(run(LIBFUZZER), 1, "heap-use-after-free");
    expect(run("grep -rh fresh store/corpus && ls store/work/* | wc -l"), 0, "fresh\n0\n");
}

Test(campaign, loses_nothing_that_it_announced_wherever_it_is_killed) {
    make_kit(EXECUTE "echo $$ >\"$work/failures/crash-1\"; exit 1");
    write_script("kit/replay", "echo \"SUMMARY: Arbiter: cause-$(cat \"$2\")\" >&2; exit 1");
    run("for pause in 0 0.01 0.02 0.05 0.1 0.15 0.2 0.3; do " LIBFUZZER "--seconds 0 2>>log & "
        "sleep $pause; kill -9 $!; wait; done; : >last; " LIBFUZZER
        "--seconds 0 2>last & " AWAIT("grep -q found last") "kill -9 $!; wait; cat last >>log");
    expect(run("arbiter campaign status store >status; for id in $(awk '/^found/ {print $2}' log); "
               "do grep -q \" $id \" status || exit; done; echo all there"),
           0, "all there");
    make_kit(EXECUTE);
    run(LIBFUZZER);
    expect(run(LIBFUZZER), 0, "conforms");
}

Test(campaign, an_interrupted_run_stops_its_fuzzer_and_still_reports) {
    make_kit(EXECUTE "echo $$ >worker; exec sleep 300");
    expect(run(LIBFUZZER "& " AWAIT("[ -s worker ]") "kill $!; wait $!"), 3, "interrupted");
    expect(run("kill -0 $(cat worker)"), 1, "");
}

Test(campaign, a_disk_that_takes_no_more_loses_nothing) {
    make_kit(CRASH "exit 1");
    expect(run(LIBFUZZER), 1, "new");
    make_kit(EXECUTE);
    for (int blocks = 1; blocks < 80; blocks += 13) {
        const Run result = run("ulimit -f %d; " LIBFUZZER, blocks);
        cr_assert(result.status == 1 || (result.status == 2 && *result.err), "%s", result.err);
        cr_assert_str_eq(text_of(first_of("findings"), "text"), "BUG");
    }
    expect(run("ulimit -f 1; " LIBFUZZER), 2, "campaign.sqlite");
    expect(run(LIBFUZZER), 1, "known");
}

Test(campaign, runs_may_share_a_store_from_its_first_moment) {
    make_kit(CRASH "touch here.$$; until [ $(ls here.* | wc -l) -ge 3 ]; do sleep 0.1; done");
    expect(run("for i in 1 2 3; do { " LIBFUZZER ">/dev/null 2>&1; echo $?; } & done; wait"), 0,
           "1\n1\n1\n");
    const json_t *totals = json_object_get(report(), "totals");
    cr_assert(integer_of(totals, "runs") == 3 && integer_of(totals, "executions") == 15);
    cr_assert_eq(integer_of(totals, "open"), 1);
}

Test(campaign, merge_says_which_shards_it_lacks_and_is_safe_to_repeat) {
    make_kit(EXECUTE "echo $$ >\"$work/new/1\"");
    run("for i in 1 2; do " LIBFUZZER "--shard $i/2; mv store shard$i; done");
    expect(run("arbiter campaign merge store shard1"), 3, "only 1 of 2 shards");
    expect(run("arbiter campaign merge store shard1 shard2 --json once"), 0,
           "10 executions in 2 runs");
    expect(run("arbiter campaign merge store shard2 store shard1 --json twice && cmp once twice && "
               "ls store/corpus/*/fen | wc -l"),
           0, "\n2\n");
    expect(run("arbiter campaign merge store shard3"), 2, "no store here");
}

Test(campaign, a_shard_that_slurm_lost_is_submitted_again) {
    make_kit(EXECUTE);
    write_script("kit/sbatch", "for script; do :; done; echo 7; echo \"$4\" >>arrays\n"
                               "[ -e arrays.1 ] && id=2 || id=1; touch arrays.1\n"
                               "SLURM_ARRAY_TASK_ID=$id sh \"$script\" >/dev/null");
    expect(run(LIBFUZZER "--on slurm --shards 2"), 0, "shard 2/2");
    cr_assert_str_eq(scratch_read("arrays"), "--array=1-2\n--array=2-2\n");
    expect(run(LIBFUZZER "--on slurm --shards 2"), 3, "shards 1-1 did not finish");
    write_script("kit/sbatch", "echo 'sbatch: error: no such partition'; exit 1");
    expect(run(LIBFUZZER "--on slurm --shards 2"), 3, "no such partition");
    expect(run("arbiter campaign status store"), 3, "no such partition");
}

Test(campaign, an_interrupted_job_is_cancelled_on_its_own_cluster) {
    make_kit(EXECUTE);
    write_script("kit/sbatch", "echo '123;other'; echo \"$*\" >given; exec sleep 300");
    write_script("kit/scancel", "echo \"$*\" >cancelled");
    write_script("kit/scontrol", "echo 'MaxArraySize            = 11'");
    expect(run("mkdir 100%%; ln -s 100%% store; " LIBFUZZER
               "--on slurm --shards 2 --sbatch '--quiet --clusters=other' & " AWAIT(
                   "[ -s given ]") "kill $!; wait $!"),
           3, "interrupted");
    cr_assert_str_eq(scratch_read("cancelled"), "--clusters=other 123\n");
    const char *given = scratch_read("given");
    cr_assert(strstr(given, " --time=21 ") && strstr(given, "/100%%/") && !strstr(given, "--quiet"),
              "%s", given);
    expect(run(LIBFUZZER "--on slurm --shards 11"), 2, "MaxArraySize");
}

Test(campaign, refuses_bad_usage_with_the_cause) {
    static const char *const cases[][2] = {{"", "usage"},
                                           {"walk store", "no command 'campaign walk'"},
                                           {"run", "name the store"},
                                           {"status nowhere", "no store here"},
                                           {"merge store", "name the stores"},
                                           {"run store --shard 3/2", "from 1 to N"},
                                           {"run store --fuzzers honggfuzz", "libfuzzer,afl,rules"},
                                           {"run store --uci x --fuzzers afl", "any of rules"},
                                           {"run store --on pbs", "takes 'slurm'"},
                                           {"run store --shards 2", "need --on slurm"},
                                           {"run store --compiled nowhere", "campaign build"},
                                           {"run store --baseline bad.json", "bad.json:1"},
                                           {"run store --json nowhere/report.json", "cannot write"},
                                           {"run bad.json", "cannot make"},
                                           {"run mine", "not a store"},
                                           {"run damaged", "not a database"},
                                           {"run store --uci ./no-such-engine", "no-such-engine"},
                                           {"run store --fail-on all", "fault, limit or advice"},
                                           {"accept store x", "--why"},
                                           {"accept store x --why y", "no such finding"},
                                           {"bisect store", "by its id"},
                                           {"coverage store", "no line coverage"},
                                           {"build a.c b.c", "folder to build in"},
                                           {"export store x", "no such finding"}};
    run("mkdir -p mine/work damaged; echo '{' | tr -d '\\n' >bad.json; seq 999 "
        ">damaged/campaign.sqlite");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(run("arbiter campaign %s", cases[i][0]), 2, cases[i][1]);
    expect(run("ARBITER_FUZZ_DIR=. arbiter campaign build out a.c"), 2, "make fuzz-kit");
}
