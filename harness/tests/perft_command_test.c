/* `arbiter perft`, as a user runs it. */
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static void assert_refused(const char *arguments, const char *cause) {
    const Run result = run("arbiter perft %s", arguments);
    assert_status(result, 2);
    assert_contains(result.err, cause);
    cr_assert_str_empty(result.out);
}

Test(perft_command, ends_with_the_total) {
    cr_assert_str_eq(run("arbiter perft 5").out, "Nodes searched: 4865609\n");
    cr_assert_str_eq(run("arbiter perft 3 --backend mailbox --threads 1 --hash 0").out,
                     "Nodes searched: 8902\n");
    cr_assert_str_eq(run("arbiter perft 0 --backend portable").out, "Nodes searched: 1\n");
}

Test(perft_command, divides_as_stockfish_does) {
    cr_assert_str_eq(run("arbiter perft 2 --divide --fen '7k/8/8/8/8/8/8/K7 w'").out,
                     "a1a2: 3\na1b1: 3\na1b2: 3\n\nNodes searched: 9\n");
}

Test(perft_command, writes_castling_as_the_variant_does) {
    const char *command = "arbiter perft 1 --divide --fen '4k3/8/8/8/8/8/8/4K2R w K'";
    cr_assert(strstr(run("%s", command).out, "e1g1: 1\n"));
    cr_assert(strstr(run("%s --chess960", command).out, "e1h1: 1\n"));
}

Test(perft_command, plays_the_moves_first) {
    cr_assert_str_eq(run("arbiter perft 1 --moves 'e2e4 f5 Qh5+' --divide").out,
                     "g7g6: 1\n\nNodes searched: 1\n");
}

Test(perft_command, writes_counts_as_json_strings) {
    const Run result = run("arbiter perft 4 --divide --stats --json -");
    assert_status(result, 0);
    const char *nodes, *e4, *mates;
    cr_assert_eq(json_unpack(run_json(), "{ss s{ss} s{ss}}", "nodes", &nodes, "divide", "e2e4", &e4,
                             "statistics", "checkmates", &mates),
                 0);
    cr_assert_str_eq(nodes, "197281");
    cr_assert_str_eq(e4, "13160");
    cr_assert_str_eq(mates, "8");
}

Test(perft_command, writes_text_beside_a_json_file) {
    const Run result = run("arbiter perft 3 --stats --json count.json");
    assert_contains(result.out, "Captures: 34\n");
    cr_assert(strstr(scratch_read("count.json"), "\"8902\""));
}

Test(perft_command, refuses_bad_input_with_its_cause) {
    assert_refused("", "needs a depth");
    assert_refused("-1", "from 0 to 64");
    assert_refused("999", "from 0 to 64");
    assert_refused("2 --threads 0", "--threads");
    assert_refused("2 --backend abacus", "portable");
    assert_refused("2 --fen '8/8/8/8/8/8/8/8 w'", "no king");
    assert_refused("2 --moves e2e5", "e2e5");
    assert_refused("2 --json missing/count.json", "missing/count.json");
    assert_refused("40 --hash 8 --fen '4k3/8/8/8/8/8/8/4K3 w'", "64 bits");
}
