/* Puzzles, and the check of an engine that only searches. */
#include "harness/cases/generate/puzzle.h"
#include "harness/rules/mates.h"
#include "harness/support/memory.h"
#include "harness/tests/asking.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

/* The mailbox, which the puzzles do not use, is the judge of them. */
static arb_state end_of(const Case *test_case) {
    arb_state state;
    case_state_at(test_case, test_case->length, arb_mailbox(), &state);
    return state;
}

static Case solved(PuzzleKind kind, const char *fen, const char *moves, const char *move) {
    const Case *given = case_of(fen, moves);
    const arb_position end = case_end(given);
    Attempt attempt;
    cr_assert(attempt_read(&end, move, &attempt));
    for (uint64_t seed = 1; seed <= 20; seed++) {
        static Case puzzle;
        case_copy(&puzzle, given);
        if (puzzle_arrange(kind, attempt, &puzzle, &(Random){seed})) {
            cr_assert(arb_is_ordinary(&puzzle.start, NULL));
            return puzzle;
        }
    }
    cr_assert_fail("no puzzle for %s in %s", move, fen);
    return *given;
}

static const char *name_of(arb_move move) {
    static char text[ARB_UCI_SIZE];
    return move == ARB_NO_MOVE ? "none" : arb_uci_write(move, false, text);
}

Test(puzzle, makes_en_passant_the_only_move) {
    const Case puzzle =
        solved(PUZZLE_ONLY_MOVE, "4k3/4p3/8/3P4/8/8/8/K7 b - - 0 9", "e7e5", "d5e6");
    const arb_state state = end_of(&puzzle);
    cr_assert_eq(arb_count(&state, 1), 1);
    cr_assert_str_eq(name_of(only_move(&state)), "d5e6");
}

Test(puzzle, makes_a_move_the_only_mate_and_finds_twins) {
    static const char *const all[][2] = {{"4k3/8/8/8/8/8/8/R3K3 w Q - 0 30", "e1c1"},
                                         {"4k3/1P6/8/8/8/8/8/4K3 w - - 0 30", "b7b8n"},
                                         {"4k3/8/8/8/8/8/1P6/4K3 w - - 0 30", "b2b4"}};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const Case puzzle = solved(PUZZLE_MATE, all[i][0], "", all[i][1]);
        arb_state state = end_of(&puzzle);
        const arb_move mate = only_mate(&state);
        cr_assert_str_eq(name_of(mate), all[i][1]);
        arb_position others[MOST_TWINS];
        cr_assert_gt(puzzle_twins(&puzzle.start, mate, others), 0);
        state = end_of(&(Case){.start = others[0]});
        cr_assert(only_mate(&state) != ARB_NO_MOVE && only_mate(&state) != mate);
        cr_assert_gt(puzzle_variations(&puzzle, mate, others), 0);
        state = end_of(&(Case){.start = others[0]});
        cr_assert_eq(only_mate(&state), mate);
    }
}

Test(puzzle, makes_forbidden_castling_a_mate) {
    Case puzzle = solved(PUZZLE_MATE, "4k3/8/8/8/8/8/8/4K2R w - - 0 30", "", "e1g1");
    arb_state state = end_of(&puzzle);
    cr_assert_eq(only_mate(&state), ARB_NO_MOVE);
    puzzle.start.castling[ARB_WHITE][ARB_KINGSIDE] = arb_square_at(7, 0);
    cr_assert(arb_validate(&puzzle.start, NULL));
    cr_assert_eq(puzzle.start.board[arb_square_at(5, 0)], ARB_NO_PIECE);
    puzzle.start.board[arb_square_at(4, 0)] = puzzle.start.board[arb_square_at(7, 0)] =
        ARB_NO_PIECE;
    puzzle.start.board[arb_square_at(5, 0)] = arb_piece_of(ARB_WHITE, ARB_ROOK);
    puzzle.start.board[arb_square_at(6, 0)] = arb_piece_of(ARB_WHITE, ARB_KING);
    puzzle.start.castling[ARB_WHITE][ARB_KINGSIDE] = ARB_NO_SQUARE;
    puzzle.start.turn = ARB_BLACK;
    state = end_of(&puzzle);
    cr_assert(arb_in_check(&state) && arb_count(&state, 1) == 0);
}

Test(puzzle, baits_a_pinned_knight) {
    const Case puzzle = solved(PUZZLE_BAIT, "k3r3/8/8/8/8/8/4N3/4K3 w - - 0 30", "", "e2c3");
    const arb_state state = end_of(&puzzle);
    arb_move move;
    cr_assert(color_is_on(&puzzle.start, arb_square_at(2, 2), ARB_BLACK));
    cr_assert(!arb_uci_read(&state, "e2c3", &move, NULL) && arb_count(&state, 1) > 0);
}

Test(puzzle, tells_a_longer_mate_from_none) {
    const arb_state state = end_of(case_of("7k/8/5K2/8/8/8/8/R7 w - - 0 30", ""));
    const arb_move kg6 = arb_move_of(arb_square_at(5, 5), arb_square_at(6, 5), ARB_NORMAL);
    const arb_move ke5 = arb_move_of(arb_square_at(5, 5), arb_square_at(4, 4), ARB_NORMAL);
    cr_assert(!move_forces_mate(&state, kg6, 1) && move_forces_mate(&state, kg6, 2));
    cr_assert_not(move_forces_mate(&state, ke5, 2));
}

Test(only_search, a_sound_engine_conforms_and_the_verdict_says_how) {
    const Run ran =
        run("arbiter check --no-search --engine 'faulty searchmoves' --cases 30 --jobs 1");
    assert_status(ran, 0);
    assert_contains(ran.out, "checked by its search alone");
    assert_contains(ran.out, "finds mates in one; honours searchmoves");
    cr_assert_null(strstr(ran.out, " 0 of 2,"), "%s", ran.out);
}

/* The mock plays the first legal move that it finds. */
Test(only_search, a_weak_move_is_no_fault) {
    const Run ran =
        run("arbiter check --no-search --engine \"%s\" --fen '6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 30' "
            "--ask best-move",
            mock("command=nothing"));
    assert_status(ran, 0);
}

static void assert_shown(const char *engine, const char *question, const char *words) {
    const Run ran = run("arbiter check --no-search --engine 'faulty --fault %s' %s --ask best-move",
                        engine, question);
    assert_status(ran, 1);
    assert_contains(ran.out, words);
}

Test(only_search, no_move_where_one_is_forced_is_a_missing_move) {
    assert_shown("no_en_passant trusting", "--fen '8/8/3p4/3Pp3/8/6k1/5q2/7K w - e6 0 30'",
                 "missing: d5e6");
}

Test(only_search, a_mate_passed_over_is_a_missing_move_if_its_twin_is_found) {
    assert_shown("no_en_passant trusting", "--fen '8/8/8/8/5kPp/5p2/4RK2/1r6 b - g3 0 1'",
                 "finds that of a twin");
}

Test(only_search, a_search_that_only_queens_gets_advice) {
    const Run ran = run("arbiter check --no-search --engine 'faulty --fault promotes_only_to_queen "
                        "trusting' --fen '6nb/5Ppk/6pp/8/8/8/1r6/K1b5 w - - 0 30' --ask best-move");
    assert_status(ran, 0);
    assert_contains(ran.out, "passes over a mate by underpromotion");
}

Test(only_search, a_move_that_it_is_given_and_does_not_play_is_missing) {
    assert_shown("no_en_passant search", "--fen '4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 2' --moves d5e6",
                 "misses an en passant capture");
}

Test(only_search, searchmoves_shows_a_missing_move_and_an_illegal_one) {
    assert_shown("knight_cannot_reach_a1 searchmoves",
                 "--fen '4k3/8/8/8/8/1N6/P7/4K3 w - - 0 1' --offer b3a1", "searchmoves allows");
    assert_shown("castles_out_of_check searchmoves",
                 "--fen 'k3r3/8/8/8/8/8/8/4K2R w K - 0 1' --offer e1g1", "castles out of check");
}

Test(only_search, a_run_tempts_it_into_forbidden_castling) {
    const Run ran = run(
        "arbiter check --no-search --engine 'faulty --fault right_survives_capture_by_promotion "
        "search' --cases 600 --jobs 1 --fail-fast");
    assert_status(ran, 1);
    assert_contains(ran.out, "(FIDE 3.8.2.1)");
}
