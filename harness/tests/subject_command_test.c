#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static void build_plugin(const char *body) {
    scratch_write("body.c", body);
    assert_status(run("cc -shared -fPIC -I\"$SOURCE\"/engine/include -include arbiter/plugin.h "
                      "body.c -o plugin.so"),
                  0);
}

Test(subject_command, a_plugin_that_cannot_be_used_is_bad_usage) {
    Run result = run("arbiter check --plugin nothing.so");
    assert_status(result, 2);
    assert_contains(result.out, "'nothing.so' cannot be loaded");
    build_plugin("int other;");
    result = run("arbiter check --plugin plugin.so");
    assert_status(result, 2);
    assert_contains(result.out, "does not export arb_plugin_entry");
    build_plugin("const arb_plugin *arb_plugin_entry(void) {"
                 "  static const arb_plugin plugin = {99, sizeof plugin}; return &plugin; }");
    result = run("arbiter check --plugin plugin.so");
    assert_status(result, 2);
    assert_contains(result.out, "another version");
}

Test(subject_command, a_plugin_crashes_in_a_process_of_its_own) {
    build_plugin("#include <stdio.h>\n#include <stdlib.h>\n"
                 "static arb_plugin_result load(void *g, const char *f, int c) {"
                 "  puts(\"@rejected\"); fflush(stdout); return ARB_PLUGIN_OK; }"
                 "static arb_plugin_result moves(void *g, char *t, size_t s) { abort(); }"
                 "static arb_plugin_result play(void *g, const char *m) { return ARB_PLUGIN_OK; }"
                 "const arb_plugin *arb_plugin_entry(void) {"
                 "  static const arb_plugin plugin = {1, sizeof plugin, .load = load,"
                 "                                    .moves = moves, .play = play};"
                 "  return &plugin; }");
    const Run result = run("arbiter check --plugin plugin.so --fen '7k/8/8/8/8/8/8/K7 w - - 0 1'");
    assert_status(result, 1);
    assert_contains(result.out, "SIGABRT");
}

Test(subject_command, takes_one_subject_and_a_positive_timeout) {
    const Run result = run("arbiter check --uci a --script b");
    assert_status(result, 2);
    assert_contains(result.err, "only one of");
    cr_assert_eq(run("arbiter check --uci ' '").status, 2);
    cr_assert_eq(run("arbiter check --uci a --timeout 0").status, 2);
}

Test(subject_command, the_reference_conforms_through_both_protocols) {
    assert_status(run("arbiter check --uci 'arbiter serve uci' --cases 100 --jobs 1"), 0);
    assert_status(run("arbiter check --adapter 'arbiter serve adapter' --cases 100 --jobs 1"), 0);
}
