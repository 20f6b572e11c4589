/* One cause is one finding, and it says only what an experiment has shown. The expected limits and
 * causes are those planted in harness/tests/faulty. */
#include "harness/support/text.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const json_t *check(const char *faults, const char *mode, const char *arguments) {
    const Run result = run("arbiter check --%s 'faulty --fault %s %s' %s --jobs 1 --json -",
                           *mode == 'a' ? "adapter" : "uci", faults, mode, arguments);
    cr_assert_eq(result.status, 1, "%s: exit %d: %s", faults, result.status, result.err);
    return json_object_get(run_json(), "findings");
}

static const char *field(const json_t *findings, size_t index, const char *key) {
    const char *text = json_string_value(json_object_get(json_array_get(findings, index), key));
    return text ? text : "-";
}

static const json_t *expect_one(const char *fault, const char *mode, const char *arguments,
                                const char *id) {
    const json_t *findings = check(fault, mode, arguments);
    cr_expect_eq(json_array_size(findings), 1, "%s also gives %s", fault, field(findings, 1, "id"));
    cr_expect_str_eq(field(findings, 0, "id"), id, "%s gives %s", fault, field(findings, 0, "id"));
    return findings;
}

static void expect_limit(const char *fault, const char *mode, const char *arguments, const char *id,
                         const char *summary, const char *severity, json_int_t greatest) {
    const json_t *findings = expect_one(fault, mode, arguments, id);
    cr_expect_str_eq(field(findings, 0, "summary"), summary);
    cr_expect_str_eq(field(findings, 0, "severity"), severity);
    cr_expect_eq(json_integer_value(json_object_get(json_array_get(findings, 0), "greatest")),
                 greatest, "%s", fault);
}

/* The rooks go round five and seven squares, and a pawn steps before any position comes back. */
static char *long_game(void) {
    Text text = {0};
    text_add(&text, "--fen 'r6k/pppppppp/8/8/8/8/PPPPPPPP/R6K w - - 0 1' --depth 1 --moves '");
    for (int ply = 0, laps = 0; ply < 541; ply++) {
        const int black = ply % 2, turn = ply / 2, pawn = turn / 30, lap = black ? 7 : 5;
        const int rank = black ? 7 - pawn / 8 : 2 + pawn / 8, home = black ? 8 : 1;
        if (turn % 30 == 29) {
            text_printf(&text, " %c%d%c%d", 'a' + pawn % 8, rank, 'a' + pawn % 8,
                        rank + 1 - 2 * black);
        } else {
            text_printf(&text, " %c%d%c%d", 'a' + laps % lap, home, 'a' + (laps + 1) % lap, home);
            laps += black;
        }
    }
    text_add(&text, "'");
    return text_take(&text);
}

Test(explanation, tells_a_limit_in_bytes_from_one_in_plies) {
    char *game = long_game();
    expect_limit("line_holds_2400_bytes", "uci", game, "moves.long-line",
                 "reads at most 2,400 bytes of a line: about 475 plies", "limit", 475);
    expect_limit("game_ends_after_512_plies", "uci", game, "moves.long-game",
                 "plays games of at most 512 plies", "limit", 512);
    free(game);
}

Test(explanation, measures_lists_and_counters) {
    static const char queens[] =
        "--fen 'R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 90' --depth 1";
    expect_limit("move_list_holds_128", "uci", queens, "moves.many-moves",
                 "handles at most 128 moves in a position", "limit", 128);
    expect_limit("piece_list_holds_eight", "uci", queens, "moves.many-pieces",
                 "handles at most 8 queens a side", "limit", 8);
    expect_limit("move_number_wraps_at_256", "adapter",
                 "--fen '4k3/8/8/8/8/8/8/4K2R b - - 0 300' --moves Ke7 --ask position",
                 "position.move-number", "writes a wrong FEN once the move number passes 255",
                 "limit", 255);
    expect_limit("no_moves_after_fifty_moves", "uci",
                 "--fen '4k3/8/8/8/8/8/8/4K2R w - - 120 90' --depth 1", "moves.high-clock",
                 "lists no moves once the halfmove clock passes 99", "fault", 99);
}

static const struct {
    const char *fault, *mode, *arguments, *id;
} roots[] = {
    {"parser_plays_only_last_move", "uci", "--moves 'e4 a6 e5 d5'", "moves.play.last-only"},
    {"start_sets_up_wrong_castling_path", "adapter", "--moves 'd3 a6 Be3 a5 Qd2 a4' --depth 1",
     "moves.start-position"},
    {"en_passant_trusted_after_double_step", "uci",
     "--fen '4k3/4p3/8/K2P3r/8/8/8/8 b - - 0 1' --moves e5 --depth 1",
     "moves.extra.en-passant-after-double-step"},
    {"third_pin_missed", "uci", "--fen 'k3r3/8/8/b7/7b/8/3NNN2/4K3 w - - 0 30' --depth 1",
     "moves.extra.leaves-pin.three-pins"},
    {"fen_buffer_holds_64", "uci",
     "--fen 'r1b1k1n1/n1q1b1r1/p1p1p1p1/1p1p1p1p/P1P1P1P1/1P1P1P1P/N1Q1B1R1/R1B1K1N1 b - - 0 30' "
     "--depth 1",
     "moves.full-board"},
    {"diagonals_end_after_six_steps", "uci", "--fen 'k6b/8/8/8/8/8/1R6/K7 w - - 0 30' --depth 1",
     "moves.missing.bishop"},
    {"knight_wraps_from_g_file", "uci", "--fen '7k/8/8/8/8/n7/8/5K2 w - - 0 30' --depth 1",
     "moves.extra.knight"},
    {"promotion_cannot_block", "uci", "--fen 'K6r/3P4/8/8/8/8/8/4k3 w - - 0 30' --depth 1",
     "moves.missing.check-block.promotion"},
    {"double_step_cannot_block", "uci", "--fen '4k3/8/8/8/K6r/8/3P4/8 w - - 0 30' --depth 1",
     "moves.missing.check-block.double-step"},
    {"rights_leak_into_next_position", "uci", "--cases 600 --no-search",
     "moves.after-earlier-question"},
    {"key_of_fen_omits_en_passant", "adapter",
     "--fen '4k3/8/8/3Pp3/8/8/8/K7 w - e6 0 30' --moves dxe6 --ask key --offer loaded",
     "key.collision.en-passant"},
    {"no_en_passant", "adapter", "--fen '8/8/8/5rpP/7K/2r5/2k2n2/8 w - g6 0 30' --ask status",
     "moves.missing.en-passant"},
    {"parser_always_promotes_to_queen", "adapter",
     "--fen '7k/P7/8/8/8/8/8/K7 w - - 0 30' --ask accepts-move --offer a7a8n",
     "position.board.promotion"},
};

Test(explanation, traces_a_symptom_to_its_root) {
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++)
        expect_one(roots[i].fault, roots[i].mode, roots[i].arguments, roots[i].id);
}

Test(explanation, a_parser_that_skips_legality_is_one_finding) {
    expect_one("san_skips_test_of_legality", "adapter", "--cases 400",
               "input.accepts-san.king-safety");
}

Test(explanation, a_fault_in_loading_does_not_hide_one_in_castling) {
    expect_one("castles_through_check,fen_takes_rights_from_placement", "uci",
               "--fen 'k4r2/8/8/8/8/8/8/4K2R w K - 0 30' --depth 1",
               "moves.extra.castling-through-check");
}

Test(explanation, a_search_is_not_called_safe_beyond_a_limit_of_the_moves) {
    expect_one("move_list_holds_128", "uci", "--cases 1200 --seed 7", "moves.many-moves");
    const json_t *safe = json_object_get(json_object_get(run_json(), "search"), "safe_up_to");
    cr_assert_eq(json_integer_value(json_object_get(safe, "legal_moves")), 128);
    cr_assert_eq(json_integer_value(json_object_get(safe, "plies")), 1500);
}

Test(explanation, a_limit_of_both_perft_and_search_is_one_finding) {
    expect_one("line_holds_2400_bytes", "uci", "--cases 1200 --seed 7", "moves.long-line");
}
