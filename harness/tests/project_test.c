/* arbiter init, and the settings file. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define SOUND "[subject]\nadapter = faulty adapter\n"
#define GIT "git -c user.name=a -c user.email=a@example.invalid "

static void expect(Run result, int status, const char *words) {
    assert_status(result, status);
    cr_assert(strstr(result.out, words) || strstr(result.err, words), "no \"%s\" in:\n%s%s", words,
              result.out, result.err);
}

Test(project, init_leaves_commands_that_need_no_arguments) {
    expect(run("arbiter init --adapter 'faulty --fault no_en_passant adapter' --action-from a/b"),
           0, "wrote arbiter.ini");
    assert_contains(scratch_read(".github/workflows/arbiter.yml"), "uses: a/b/ci/action/setup@");
    expect(run("arbiter check --fail-fast"), 1, "en passant");
    expect(run("arbiter campaign run --first --jobs 1"), 1, "en passant");
    expect(run("arbiter campaign status"), 1, "en-passant");
    expect(run("arbiter campaign export no-such-id"), 2, ".arbiter/store: no such finding");
}

Test(project, init_overwrites_nothing) {
    run("mkdir -p src conformance .github/workflows; touch src/a.c;"
        "echo mine >conformance/plugin.c; ln -s ../../elsewhere .github/workflows/arbiter.yml");
    expect(run("arbiter init"), 0, "kept  conformance/plugin.c");
    cr_assert_str_eq(scratch_read("conformance/plugin.c"), "mine\n");
    cr_assert_eq(run("test -e elsewhere").status, 1);
    scratch_write("arbiter.ini", "# mine\n");
    expect(run("arbiter init --uci ./other"), 0, "kept  arbiter.ini");
    cr_assert_str_eq(scratch_read("arbiter.ini"), "# mine\n");
}

Test(project, init_finds_the_sources) {
    run("mkdir -p src/tb src/tests; touch src/a.cpp src/tb/part.c src/tests/t.cpp;"
        "echo '#include \"part.c\"' >src/tb/probe.c; echo 'FLAGS = -std=c++20' >Makefile");
    expect(run("arbiter init"), 0, "wrote conformance/plugin.cpp");
    assert_contains(scratch_read("arbiter.ini"), "\nsources = conformance/plugin.cpp src/*.cpp "
                                                 "src/tb/probe.c -iquote src/ -std=gnu++20\n");
}

Test(project, without_a_subject_nothing_passes) {
    expect(run("arbiter init"), 0, "Name your engine");
    expect(run("arbiter check"), 2, "names none");
    expect(run("mkdir below; cd below; arbiter check"), 2, "is above this folder");
    expect(run("arbiter check --no-settings --cases 1"), 0, "bitboard");
}

Test(project, flags_override_settings) {
    scratch_write("arbiter.ini", "[subject]\nadapter = faulty --fault no_en_passant adapter\n"
                                 "build = echo built >>log\n[check]\ncases = 7\nseed = 5\n");
    expect(run("arbiter check --plugin $BUILD/faulty.so"), 0, "in 7 cases");
    cr_assert_eq(run("test -e log").status, 1, "another subject needs no build");
    const Run result = run("arbiter check --cases=200");
    expect(result, 1, "in 200 cases");
    expect(result, 1, "seed 5");
    cr_assert_str_eq(scratch_read("log"), "built\n");
}

Test(project, a_given_case_sets_the_limits_aside) {
    scratch_write("arbiter.ini", SOUND "[check]\ncases = 1\nrequire = best-move\n");
    scratch_write("two.epd", "startpos ;D1 20\nstartpos ;D2 400\n");
    expect(run("arbiter check two.epd"), 0, "in 2 cases");
}

Test(project, settings_are_read_as_people_type_them) {
    scratch_write("arbiter.ini",
                  "\xef\xbb\xbf; ours\r\n[Subject]\r\n  timeout=9\r\n  adapter = faulty\r\n"
                  "\t  adapter\r\n\r\n  [check]\r\n\tcases = 3 ; few\r\n\tfail-fast = Yes");
    expect(run("arbiter check"), 0, "in 3 cases");
    expect(
        run("tail -c +4 arbiter.ini | iconv -t UTF-16 >wide; mv wide arbiter.ini; arbiter check"),
        0, "in 3 cases");
}

Test(project, a_mistake_is_named_with_its_line) {
    static const char *const mistakes[][2] = {
        {SOUND "[check]\ncases = many\n", "arbiter.ini:4: cases must be a whole number"},
        {SOUND "[check]\ncasez = 1\n", "arbiter.ini:4: casez is no setting of [check]"},
        {SOUND "[chek]\ncases = 1\n", "arbiter.ini:4: there is no section [chek]"},
        {SOUND "[check]\nfail-fast\n", "arbiter.ini:4: expected 'name = value'"},
        {SOUND "[check]\nfail-fast = 2\n", "arbiter.ini:4: fail-fast takes yes or no"},
        {SOUND "baseline =\n", "arbiter.ini:3: baseline has no value"},
        {SOUND "adapter = other\n", "arbiter.ini:2: adapter is set again on line 3"},
        {SOUND "build = true ; false\n", "arbiter.ini:3: ' ;' begins a comment"},
        {SOUND "build = exit 4\n", "arbiter.ini:3: 'exit 4' ended with exit 4"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        scratch_write("arbiter.ini", mistakes[i][0]);
        expect(run("arbiter check"), 2, mistakes[i][1]);
    }
    expect(run("printf 'build = %%0300d' 0 >arbiter.ini; arbiter check"), 2,
           "arbiter.ini:1: the line has over 197 characters");
}

Test(project, a_revision_is_built_as_the_base) {
    scratch_write("arbiter.ini", "[subject]\nadapter = sh engine\nbuild = cp source engine\n"
                                 "[check]\ncases = 200\nslowdown = 0\njobs = 1\n");
    run("git init -q .; " GIT "commit -q --allow-empty -m empty;"
        "echo 'exec faulty --fault no_en_passant adapter' >source; git add source;" GIT
        "commit -q -m one");
    expect(run("arbiter check --base-revision HEAD"), 0, "KNOWN");
    expect(run("arbiter check --base-revision HEAD^"), 1, "does not build");
    expect(run("arbiter check --base-revision nowhere"), 2, "git knows no commit 'nowhere'");
    run("echo 'exec faulty --fault promotes_only_to_queen adapter' >source");
    const Run result = run("arbiter check --base-revision HEAD");
    expect(result, 1, "FAIL  misses");
    expect(result, 1, "FIXED");
    cr_assert_str_eq(run("git status --short source .arbiter").out, " M source\n");
    scratch_write("arbiter.ini", SOUND);
    expect(run("arbiter check --base-revision HEAD"), 2, "would be its own base");
}
