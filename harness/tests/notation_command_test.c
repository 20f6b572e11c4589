#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

#define GAMES "[White \"A\"]\n1. e4 {best} e5 (1... c5) 2. Nf3 *\n\n[White \"B\"]\n1. d4 -- *\n"
#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

static void assert_prints(const char *arguments, const char *expected) {
    const Run result = run("arbiter %s", arguments);
    assert_status(result, 0);
    cr_assert_str_eq(result.out, expected, "%s", result.out);
}

static void assert_refuses(const char *arguments, const char *cause) {
    const Run result = run("arbiter %s", arguments);
    assert_status(result, 2);
    assert_contains(result.err, cause);
}

Test(show, gives_the_contract_fields_as_json) {
    assert_prints(
        "show --fen '7k/8/6K1/8/8/8/8/1R6 w - - 99 80' --moves '80. Rh1+' --lang de --json -",
        "{\"format\": 1, \"fen\": \"7k/8/6K1/8/8/8/8/7R b - - 100 80\", \"chess960\": false, "
        "\"legal\": [\"h8g8\"], \"san\": [\"Kg8\"], \"check\": true, \"claims\": "
        "[\"fifty_moves\"], "
        "\"status\": \"ongoing\", \"occurrences\": 1, \"unreachable\": null}\n");
}

Test(show, draws_the_board_and_cites_the_laws) {
    Run result =
        run("arbiter show --moves '1.Cf3 Cf6, 2.Cg1 Cg8 g1f3 g8f6 f3g1 f6g8' --json out.json");
    assert_status(result, 0);
    assert_contains(result.out, "1  R N B Q K B N R\n");
    assert_contains(
        result.out,
        "White, 20 legal moves\nStatus  ongoing\nClaim   threefold repetition (FIDE 9.2)\n");
    assert_contains(scratch_read("out.json"), "\"occurrences\": 3");
    assert_contains(run("arbiter show --moves 'f3 e5 g4 Qh4# 0-1'").out, "checkmate (FIDE 5.1.1)");
    assert_contains(run("arbiter show --fen '7k/8/8/8/8/P7/PPPPPPPP/K7 w'").out, "no game reaches");
    assert_contains(run("arbiter show --chess960 --fen '4k3/8/8/8/8/8/8/RK6 w Q -'").out, "b1a1");
}

Test(show, refuses_bad_input_by_cause) {
    assert_refuses("show --fen '8/8 w'", "--fen: ");
    assert_refuses("show --fen '4k3/8/8/8/8/8/8/RK6 w Q -'", "--chess960");
    assert_refuses("show --moves 'e4 e5 Re2'", "--moves: move 3: 'Re2' is illegal");
    assert_refuses("show --lang xx", "--lang: no language 'xx'");
    assert_refuses("show --json missing/out.json", "missing/out.json");
    assert_refuses("show extra", "unexpected");
}

Test(convert, prints_a_game_a_line) {
    scratch_write("a.pgn", "{about}\n" GAMES);
    assert_prints("convert a.pgn --to uci", "e2e4 e7e5 g1f3\nd2d4 0000\n");
    assert_prints("convert - --to SAN --lang fr <a.pgn", "e4 e5 Cf3\nd4 --\n");
    assert_prints("convert a.pgn --to lan --lang figurine", "e2-e4 e7-e5 ♘g1-f3\nd2-d4 --\n");
    assert_prints("convert a.pgn --to uci | arbiter convert - --to san", "e4 e5 Nf3\nd4 --\n");
    assert_prints("convert a.pgn --to fen",
                  "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\n"
                  "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2\n");
    assert_contains(run("arbiter convert a.pgn --to epd --every").out, START " sm e4;\n");
    assert_contains(run("arbiter convert a.pgn --to pgn").out,
                    "1. e4 {best} 1... e5 (1... c5) 2. Nf3 *");
}

Test(convert, keeps_the_operations_of_a_suite) {
    scratch_write("a.epd", "\"" START " BM e4; id \"\"a;b\"\"; c0 \"\"\"\"; hmvc 3; Mine\"\n"
                           "id two \nepd " START " moves e4\nperft 1 20\n");
    assert_prints("convert a.epd --to epd",
                  START " fmvn 1; hmvc 3; bm e4; id \"a;b\"; c0 \"\"; Mine;\n" START
                        " moves e2e4; id \"two\"; D1 20;\n");
    const Run result = run("arbiter convert a.epd --to pgn");
    assert_contains(result.out, "[FEN \"" START " 3 1\"]");
    assert_contains(result.out, "1. e4 {id \"two\"; D1 20;} *");
}

Test(convert, names_a_bad_game_and_converts_the_rest) {
    scratch_write("a.pgn", "Title\n1. e4 *\n1. e4 e5\n2. Ke3 *\n1. d4 *\n");
    const Run result = run("arbiter convert a.pgn --to san");
    assert_status(result, 2);
    cr_assert_str_eq(result.out, "e4\nd4\n");
    assert_contains(result.err, "a.pgn:1: warning: game 1: 'Title' is no game");
    assert_contains(result.err, "a.pgn:4: game 2: White's move 2: 'Ke3' is illegal: no white king "
                                "can move to e3 (FIDE 3.8.1)");
}

Test(convert, writes_the_en_passant_square_as_asked) {
    scratch_write("a.pgn", "1. e4 *\n[FEN \"8/2p5/8/KP5r/8/8/8/7k b - - 0 1\"] c5 *");
    assert_prints("convert a.pgn --to epd | cut -d' ' -f4", "-\n-\n");
    assert_prints("convert a.pgn --to fen --en-passant adjacent | cut -d' ' -f4", "-\nc6\n");
    assert_prints("convert a.pgn --to epd --en-passant always | cut -d' ' -f4", "e3\nc6\n");
    assert_refuses("convert a.pgn --to fen --en-passant never", "not 'never'");
}

Test(convert, says_when_it_infers_chess960) {
    scratch_write("a.pgn", "[FEN \"4k3/8/8/8/8/8/8/R2K4 w Q - 0 1\"] *");
    assert_contains(run("arbiter convert a.pgn --to uci").err, "read as Chess960");
    assert_contains(run("arbiter winnable a.pgn").err, "read as Chess960");
    cr_assert_str_empty(run("arbiter convert a.pgn --to uci --chess960").err);
}

Test(convert, refuses_bad_usage) {
    scratch_write("a.pgn", GAMES);
    assert_refuses("convert --to san", "needs a FILE");
    assert_refuses("convert a.pgn", "--to must be one of");
    assert_refuses("convert a.pgn --to xml", "not 'xml'");
    assert_refuses("convert a.pgn --to san --from-lang xx", "--from-lang: no language");
    assert_refuses("convert a.pgn --to san --from-lang de",
                   "'Nf3' has a letter that is no piece in German");
    assert_refuses("convert - --to san </dev/null", "standard input: the file is empty");
    assert_refuses("convert a.pgn --to pgn >/dev/full", "cannot write");
}
