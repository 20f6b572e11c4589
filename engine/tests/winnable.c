#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/state.h>
#include <arbiter/winnable.h>

#include <criterion/criterion.h>

static arb_position position_of(const char *fen) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_INFER_CHESS960, &position, NULL, &error), "%s: %s", fen,
              error.message);
    return position;
}

static void assert_line_mates(const arb_position *position, arb_color winner,
                              const arb_winnability *result) {
    arb_state state;
    arb_position end;
    arb_load_valid(&state, arb_mailbox(), position);
    for (size_t ply = 0; ply < result->move_count; ply++) {
        cr_assert(arb_is_legal(&state, result->moves[ply]));
        arb_play(&state, result->moves[ply], &state);
    }
    arb_store(&state, &end);
    cr_assert(end.turn != winner && arb_in_check(&state) && arb_count(&state, 1) == 0);
}

static void assert_side(const char *fen, const arb_position *position, arb_color winner, bool can) {
    arb_winnability result;
    cr_assert(arb_winnable(position, winner, 300000, &result, NULL));
    cr_assert_eq(result.verdict, can ? ARB_CAN_MATE : ARB_CANNOT_MATE, "%s: verdict %d", fen,
                 result.verdict);
    if (can) {
        assert_line_mates(position, winner, &result);
        cr_assert_not(arb_proved_unwinnable(position, winner), "%s", fen);
    }
    arb_winnability_free(&result);
}

/* `who` is as the command prints it. Each position is also tried with the colours swapped. */
static void assert_who(const char *who, const char *fen) {
    const arb_position position = position_of(fen);
    const arb_position swapped = arb_swap_colors(&position);
    for (arb_color side = ARB_WHITE; side <= ARB_BLACK; side++) {
        assert_side(fen, &position, side, who[side] != '-');
        assert_side(fen, &swapped, arb_opponent(side), who[side] != '-');
    }
}

static void assert_quickly_dead(const char *fen) {
    const arb_position position = position_of(fen);
    cr_assert(arb_proved_dead(&position), "%s", fen);
    assert_who("--", fen);
}

Test(winnable, either_side_can_mate_from_the_start) {
    assert_who("WB", ARB_START_FEN);
    const arb_position start = arb_start_position();
    cr_assert_not(arb_proved_dead(&start));
}

Test(winnable, a_checkmate_is_won_and_a_stalemate_is_dead) {
    assert_who("W-", "R5k1/5ppp/8/8/8/8/8/6K1 b");
    const arb_position mate = position_of("R5k1/5ppp/8/8/8/8/8/6K1 b");
    cr_assert_not(arb_proved_dead(&mate));
    assert_quickly_dead("7k/5Q2/8/8/8/8/8/6K1 b");
}

Test(winnable, a_lone_minor_piece_needs_the_help_of_a_blocker) {
    assert_quickly_dead("8/8/2k5/8/8/5N2/8/6K1 w");
    assert_quickly_dead("8/8/1k2b3/8/8/5B2/8/6K1 w");
    assert_who("WB", "8/8/1k1b4/8/8/5B2/8/6K1 w");
    assert_who("WB", "8/8/2kr4/8/8/5N2/8/6K1 w");
    assert_who("WB", "8/7p/2k5/8/8/5N2/8/6K1 w");
    assert_who("W-", "8/8/2k5/8/8/5NN1/8/6K1 w");
}

Test(winnable, a_blocker_that_always_parries_is_no_help) {
    assert_who("-B", "8/8/2kq4/8/8/5N2/8/6K1 w");
    assert_who("-B", "8/8/1k1r4/8/8/5B2/8/6K1 w");
}

Test(winnable, a_wall_of_pawns_is_dead_until_something_can_break_it) {
    assert_quickly_dead("6k1/8/8/1p1p1p1p/1P1P1P1P/8/8/1K6 w");
    assert_quickly_dead("5bk1/8/8/p1p1p1p1/P1P1P1P1/8/8/1K3B2 w");
    assert_who("WB", "6k1/8/8/1p1p1p1p/1P1P1P1P/8/8/1K4N1 w");
    assert_who("WB", "6k1/8/8/1p1p1p2/1P1P1P2/8/8/1K6 w");
}

Test(winnable, pawns_that_can_only_walk_up_to_the_wall_change_nothing) {
    assert_quickly_dead("6k1/1p3p2/8/1p1p1p1p/1P1P1P1P/8/3P3P/1K6 w");
}

Test(winnable, en_passant_opens_a_wall_on_the_next_move_only) {
    assert_who("WB", "6k1/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/1K6 b - c3");
    assert_quickly_dead("6k1/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/1K6 b - -");
    assert_who("WB", "6k1/8/8/p1p1p1p1/Pp1pPpPp/1P1P1P1P/2P5/1K6 w");
}

Test(winnable, castling_frees_a_king_and_rook_that_have_no_other_move) {
    assert_who("WB", "k7/8/8/8/8/p1p1p1p1/P1PpP1P1/3B1KRB w G -");
    assert_quickly_dead("k7/8/8/8/8/p1p1p1p1/P1PpP1P1/3B1KRB w - -");
}

Test(winnable, a_forced_capture_of_the_last_piece_is_dead_already) {
    assert_quickly_dead("8/8/8/4k3/8/8/6q1/7K w");
    assert_who("-B", "8/8/8/4k3/8/8/5q2/7K b");
}

Test(winnable, a_capture_that_stalemates_opens_nothing) {
    assert_quickly_dead("1b1b4/b1b5/7p/2k2p1P/5p2/5PpK/6P1/8 w");
}

Test(winnable, a_capture_by_a_king_that_was_a_wall_frees_the_other_king) {
    assert_who("WB", "8/p2p2p1/P2P2Pp/1p4pP/1P4P1/p3p1Pk/P3P1Pp/7K b");
}

Test(winnable, a_mate_in_one_needs_no_move_by_the_loser) {
    const char *fen = "8/6pK/5pP1/5P1k/5P1p/7P/2B5/8 w";
    const arb_position position = position_of(fen);
    assert_side(fen, &position, ARB_WHITE, true);
}

/* White runs out of pawn moves before Black can promote and mate. */
Test(winnable, the_search_proves_what_the_quick_form_leaves) {
    const char *fen = "3k4/1p2p3/8/8/8/6p1/1P2P1Pp/7K w";
    const arb_position position = position_of(fen);
    cr_assert_not(arb_proved_dead(&position));
    assert_who("--", fen);
}

Test(winnable, a_spent_budget_is_undecided) {
    const arb_position start = arb_start_position();
    for (uint64_t nodes = 0; nodes < 12; nodes += 11) {
        arb_winnability result;
        cr_assert(arb_winnable(&start, ARB_WHITE, nodes, &result, NULL));
        cr_assert_eq(result.verdict, ARB_UNDECIDED);
        cr_assert_eq(result.nodes, nodes);
        cr_assert_null(result.moves);
    }
}

Test(winnable, a_larger_budget_gives_the_same_line) {
    const arb_position start = arb_start_position();
    arb_winnability first, second;
    cr_assert(arb_winnable(&start, ARB_BLACK, UINT64_MAX, &first, NULL));
    cr_assert(arb_winnable(&start, ARB_BLACK, first.nodes, &second, NULL));
    cr_assert_eq(second.verdict, ARB_CAN_MATE);
    cr_assert_eq(first.move_count, second.move_count);
    cr_assert_arr_eq(first.moves, second.moves, first.move_count * sizeof *first.moves);
    arb_winnability_free(&first);
    arb_winnability_free(&second);
}

Test(winnable, an_invalid_position_is_refused) {
    const arb_position empty = arb_empty_position();
    arb_winnability result;
    arb_error error;
    cr_assert_not(arb_winnable(&empty, ARB_WHITE, 100, &result, &error));
    cr_assert_eq(error.code, ARB_ERROR_KING_COUNT);
}
