/* --library. The real libraries are not installed here, so a stand-in for `node` runs `faulty`;
 * `make adapters-test LIBRARIES=...` runs the adapters themselves. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>

#define WITH_STAND_IN "PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache "

static void install_stand_in(const char *fault) {
    scratch_write("node", "#!/bin/sh\n"
                          "cmp \"$1\" \"$SOURCE/harness/adapters/npm/chess.js.mjs\" || exit\n"
                          "echo \"$2\" > home\n"
                          "exec faulty $(cat fault) adapter\n");
    scratch_write("fault", fault);
    assert_status(run("mkdir -p bin 'my project' && mv node bin && chmod +x bin/node"), 0);
}

Test(library, runs_the_adapter_that_is_built_in) {
    install_stand_in("");
    const Run result =
        run(WITH_STAND_IN "arbiter check --library 'chess.js=my project' --cases 20");
    assert_status(result, 0);
    cr_assert_str_eq(scratch_read("home"), "my project\n");
}

Test(library, is_named_in_the_command_that_reproduces_a_finding) {
    install_stand_in("--fault no_en_passant");
    const Run result = run(WITH_STAND_IN "arbiter check --library chess.js --moves 'e4 a6 e5 d5'");
    assert_status(result, 1);
    assert_contains(result.out, "arbiter check --library chess.js --fen");
}

Test(library, works_without_a_home_folder) {
    install_stand_in("");
    const Run result = run("PATH=$PWD/bin:$PATH HOME=/dev/null XDG_CACHE_HOME= TMPDIR=$PWD "
                           "arbiter check --library chess.js --cases 20");
    assert_status(result, 0);
}

Test(library, runs_nothing_from_a_folder_that_others_can_write) {
    install_stand_in("");
    const Run result = run("mkdir -p cache && mkdir -m 777 cache/arbiter arbiter-$(id -u) && "
                           "TMPDIR=$PWD " WITH_STAND_IN "arbiter check --library chess.js");
    cr_assert_geq(result.status, 2);
    cr_assert(strstr(result.out, "XDG_CACHE_HOME") || strstr(result.err, "XDG_CACHE_HOME"));
}

Test(library, says_what_is_missing) {
    static const char *const cases[][2] = {{"chessjs", "choose from python-chess, chess.js"},
                                           {"chess.js=absent", "there is no 'absent'"},
                                           {"chess-library=.", "found no chess.hpp"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Run result = run(WITH_STAND_IN "arbiter check --library %s 2>&1", cases[i][0]);
        assert_status(result, 2);
        assert_contains(result.out, cases[i][1]);
    }
}

Test(library, writes_each_finding_as_a_test_in_the_librarys_own_calls) {
    static const char *const cases[][3] = {
        {"--fault no_en_passant", "--moves 'e4 a6 e5 d5'", ".map((move) => move.lan).includes(\""},
        {"--fault accepts_right_without_rook",
         "--ask accepts-fen --offer '4k3/8/8/8/8/8/8/4K3 w K - 0 1'",
         "assert.ok(!(accepts(() => game.load(\"4k3/8/8/8/8/8/8/4K3 w K - 0 1\"))));"},
        {"--fault castling_resets_clock", "--fen '4k3/8/8/8/8/8/8/4K2R w K - 0 1' --moves O-O",
         "assert.equal(game.fen(), \"4k3/8/8/8/8/8/8/5RK1 b - - 1 1\");"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        install_stand_in(cases[i][0]);
        const Run result =
            run(WITH_STAND_IN "arbiter check --library chess.js %s --tests -", cases[i][1]);
        assert_contains(result.out, "import { Chess } from 'chess.js';");
        assert_contains(result.out, cases[i][2]);
    }
}

Test(library, tests_need_a_library) {
    const Run result = run("arbiter check --adapter 'faulty adapter' --tests out.txt");
    assert_status(result, 2);
    assert_contains(result.err, "needs --library");
}
