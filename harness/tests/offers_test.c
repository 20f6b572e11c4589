/* Generated moves, FENs and histories, and how a library's answers to them are judged. */
#include "harness/cases/generate/cycle.h"
#include "harness/cases/generate/fen_text.h"
#include "harness/cases/generate/move_text.h"
#include "harness/cases/moves.h"
#include "harness/rules/history.h"
#include "harness/tests/support.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>

Test(offers, each_example_has_its_own_defect) {
    arb_position position;
    for (FenDefect defect = 0; defect < DEFECT_COUNT; defect++)
        cr_expect_eq(fen_defect(defect_info(defect)->example, &position), defect, "%s",
                     defect_info(defect)->id);
    cr_assert_eq(fen_defect(ARB_START_FEN, &position), DEFECT_NONE);
}

Test(offers, spoiling_gives_every_defect_in_new_places) {
    Random random = {7};
    unsigned fresh[DEFECT_COUNT + 1] = {0};
    for (int round = 0; round < 600; round++) {
        arb_position position = round % 2 ? arb_start_position() : rare_position(&random);
        char text[ARB_FEN_SIZE];
        cr_assert(arb_validate(&position, NULL) && !position.chess960);
        fen_spoil(&position, &random, text);
        const FenDefect defect = fen_defect(text, &position);
        cr_assert_neq(defect, DEFECT_NONE, "%s", text);
        fresh[defect] += strcmp(text, defect_info(defect)->example) != 0;
    }
    for (FenDefect defect = 0; defect < DEFECT_COUNT; defect++)
        cr_expect_gt(fresh[defect], 0, "%s", defect_info(defect)->id);
}

Test(offers, each_spelling_gives_its_sample_which_names_the_move) {
    for (MoveSpelling spelling = SPELLING_NO_CHECK_MARK; spelling < SPELLING_COUNT; spelling++) {
        const SpellingInfo *info = spelling_info(spelling);
        Case game = {.start = arb_start_position()};
        arb_state state;
        arb_move move, read;
        char text[ARB_SAN_SIZE];
        cr_assert(case_play_text(&game, info->game, ARB_ENGLISH, NULL));
        case_state_at(&game, game.length, arb_mailbox(), &state);
        cr_assert(arb_move_read(&state, info->example, ARB_ENGLISH, &move, NULL));
        const WrittenMove written = written_move(&state, false, move);
        cr_assert(move_spell(&written, spelling, text));
        cr_expect_str_eq(text, info->sample);
        cr_expect(arb_move_read(&state, text, ARB_ENGLISH, &read, NULL) && read == move, "%s",
                  text);
        case_free(&game);
    }
}

Test(offers, a_cycle_repeats_the_position_unless_it_is_odd_or_exchanges_unlike_pieces) {
    static const struct {
        Cycle cycle;
        bool repeats;
    } shapes[] = {{{.plies = 4}, true},
                  {{.plies = 6}, true},
                  {{.plies = 36}, true},
                  {{.plies = 7}, false},
                  {{10, EXCHANGE_LIKE, false}, true},
                  {{10, EXCHANGE_UNLIKE, false}, false}};
    Random random = {3};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        Case game = {0};
        arb_fen_read("7k/8/8/8/8/R1R5/8/1Q5K w - - 0 9", ARB_STANDARD, &game.start, NULL, NULL);
        for (int try = 0; try < 20 && game.length == 0; try++)
            play_cycle(&game, &random, shapes[i].cycle);
        const arb_position end = case_end(&game);
        cr_assert_eq(game.length, (size_t)shapes[i].cycle.plies);
        cr_expect_eq(memcmp(end.board, game.start.board, 64) == 0 && end.turn == game.start.turn,
                     shapes[i].repeats, "shape %zu", i);
        case_free(&game);
    }
}

/* The reference, with its requests and its replies changed by sed. */
static Run check_with(const char *requests, const char *replies, const char *arguments) {
    scratch_write("requests.sed", requests);
    scratch_write("replies.sed", replies);
    return run("arbiter check --adapter 'sed -u -f requests.sed | arbiter serve adapter | "
               "sed -u -f replies.sed' %s --json -",
               arguments);
}

#define FIVEFOLD "--moves 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8' "

Test(offers, a_library_may_say_that_it_keeps_no_history) {
    const Run silent = check_with("", "s/check:.*/game_over:false/", FIVEFOLD "--ask status");
    assert_status(silent, 1);
    const Run frank =
        check_with("", "s/check:.*/game_over:false history:false/", FIVEFOLD "--ask status");
    assert_status(frank, 0);
    assert_contains(frank.out, "keeps no history");
}

Test(offers, an_automatic_draw_excuses_only_what_has_held_since) {
    const char *const always = "s/threefold_repetition:false/threefold_repetition:true/";
    const Run never = check_with("", always,
                                 "--fen '8/4Q3/1K6/8/8/8/8/7k b - - 150 100' --ask status "
                                 "--moves 'h1g1 b6b7 g1h1 e7e8 h1g1 e8e7 g1h1 e7e8'");
    assert_status(never, 1);
    assert_contains(never.out, "status.false.threefold");
    const Run earlier = check_with("", always,
                                   "--ask status --moves 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 "
                                   "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4'");
    assert_status(earlier, 0);
}

Test(offers, refusing_double_chess960_is_one_piece_of_advice) {
    check_with("s/^load960 2k3r1.* Hg .*/load960 x/", "",
               "--fen '2k3r1/8/8/8/2B5/8/8/3K3R b Hg - 0 1'");
    const json_t *report = run_json(), *advice = json_object_get(report, "advice");
    cr_assert_eq(json_array_size(json_object_get(report, "findings")), 0);
    cr_assert_eq(json_array_size(advice), 1);
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(advice, 0), "id")),
                     "input.refuses.double-chess960");
}

Test(offers, a_spelling_is_due_only_from_a_library_that_reads_it_elsewhere) {
    const char *const offer = "--fen '3r3k/2P5/8/8/8/8/8/4K3 w - - 0 9' --ask accepts-san "
                              "--offer cxd8Q+";
    const Run uneven = check_with("s/^trysan .x.8Q.*/trysan x/", "", offer);
    assert_contains(uneven.out, "input.refuses.spelling.no-equals.capture");
    const Run strict = check_with("s/^trysan .*8Q.*/trysan x/", "", offer);
    cr_assert_eq(json_array_size(json_object_get(run_json(), "findings")), 0, "%s", strict.out);
}

Test(offers, an_invalid_fen_is_shown_with_its_harm) {
    const Run result =
        run("arbiter check --adapter 'faulty --fault accepts_right_without_rook adapter' "
            "--ask accepts-fen --offer 'r3k3/pp6/8/8/8/8/PP6/4K3 w Kq - 0 9' --json -");
    assert_contains(result.out, "it then allows e1g1, castling without a rook");
}

Test(offers, what_is_accepted_must_be_written_back_well_formed) {
    const Run result = check_with("", "s/4P3\\/4K3 w - - 0 1/4P3\\/4K3 w - - NaN 1/",
                                  "--ask accepts-fen --offer '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 x'");
    assert_status(result, 0);
    const Run lax = check_with("s/ 1 x$/ 1/", "s/4P3\\/4K3 w - - 0 1/4P3\\/4K3 w - - NaN 1/",
                               "--ask accepts-fen --offer '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 x'");
    assert_contains(lax.out, "input.misreads.fen.extra-field");
}
