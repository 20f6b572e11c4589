/* Generated PGN says what its case says, in every form. */
#include "harness/cases/generate/pgn_text.h"
#include "harness/cases/main_line.h"
#include "harness/questions/pgn.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static void assert_movetext(const char *fen, const char *moves, const char *recipe,
                            const char *expected) {
    Text pgn = {0};
    pgn_compose(case_of(fen, moves), recipe, &pgn);
    cr_assert_str_eq(strstr(pgn.data, "]\n\n") + 3, expected);
    text_free(&pgn);
}

Test(pgn_text, follows_the_standard) {
    assert_movetext(ARB_START_FEN, "f2f3 e7e5 g2g4 d8h4", "", "1. f3 e5 2. g4 Qh4# 0-1\n");
    assert_movetext("k7/8/8/1Q6/8/8/8/4K3 w - - 0 40", "b5b6", "", "40. Qb6 1/2-1/2\n");
    assert_movetext("7k/8/8/8/8/8/P7/K7 b - - 3 9", "h8g8", "", "9... Kg8 *\n");
    assert_movetext(ARB_START_FEN, "e2e4 e7e5", "comment tight",
                    "1.e4{a comment}1...e5{a comment}*\n");
    assert_movetext(ARB_START_FEN, "e2e4 e7e5", "suffix no-numbers", "e4! e5!? *\n");
}

Test(pgn_text, reads_back_as_the_same_game_in_any_forms) {
    Random random = {7};
    Case game = {0};
    for (int round = 0; round < 6 * FORM_COUNT; round++) {
        Recipe recipe = {0};
        recipe_add(&recipe, (PgnForm)(round % FORM_COUNT));
        for (int more = round / FORM_COUNT / 2; more > 0; more--)
            recipe_add(&recipe, (PgnForm)random_below(&random, FORM_COUNT));
        char text[ARB_FEN_SIZE];
        recipe_write(&recipe, text);
        make_showcase(&game, round / FORM_COUNT % 2);
        Text pgn = {0};
        MainLine line;
        pgn_compose(&game, text, &pgn);
        cr_assert_eq(main_line_read(pgn.data, false, arb_mailbox(), &line),
                     !recipe_has(&recipe, FORM_ILLEGAL), "%s: %s", text, line.problem.message);
        cr_assert_arr_eq(&line.played.start, &game.start, sizeof game.start, "%s", text);
        cr_assert_eq(line.played.length, game.length, "%s", text);
        cr_assert_arr_eq(line.played.moves, game.moves, game.length * sizeof *game.moves, "%s",
                         text);
        main_line_free(&line);
        text_free(&pgn);
    }
    case_free(&game);
}

Test(pgn_text, a_standard_form_is_never_shrunk_to_one_that_may_be_refused) {
    for (PgnForm form = 0; form < FORM_COUNT; form++)
        cr_assert_not_null(pgn_form(pgn_form(form)->parent)->section, "%s", pgn_form(form)->name);
}
