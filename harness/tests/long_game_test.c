/* Games: their states at one ply after another, and checking them for legality alone. */
#include "harness/cases/generate/playout.h"
#include "harness/tests/support.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>
#include <string.h>

/* The mailbox always plays from the start. */
Test(long_game, its_states_are_right_in_any_order_and_after_any_change) {
    Random random = {1};
    Case game = {.start = arb_start_position()};
    for (int round = 0; round < 300; round++) {
        game.length = (size_t)random_below(&random, (int)game.length + 1);
        game.start.fullmove_number += random_one_in(&random, 8);
        play_on(&game, &random, &(Taste){0}, 60);
        const size_t plies = game.length - (size_t)random_below(&random, (int)game.length / 2 + 1);
        const arb_position position = case_position_at(&game, plies);
        arb_state state;
        arb_position expected;
        case_state_at(&game, plies, arb_mailbox(), &state);
        arb_store(&state, &expected);
        cr_assert_arr_eq(&position, &expected, sizeof position);
    }
    case_free(&game);
}

Test(long_game, legality_alone_finds_an_illegal_move_and_a_wrong_result) {
    scratch_write("good.pgn", "[Result \"0-1\"]\n\n1. f3 e5 2. g4 (2. e4) Qh4# 0-1\n");
    scratch_write("bad.pgn", "[Result \"1-0\"]\n\n1. f3 e5 2. g4 (2. Ke3) Qh4# 1-0\n");
    Run result = run("arbiter check --legality good.pgn");
    assert_status(result, 0);
    assert_contains(result.out, "legal by the bitboard alone: 5");
    result = run("arbiter check --legality bad.pgn");
    assert_status(result, 1);
    assert_contains(result.out, "'Ke3' is illegal");
    assert_contains(result.out, "White is checkmated");
    assert_status(run("arbiter check --legality good.pgn --plugin $BUILD/tabled.so"), 2);
}
