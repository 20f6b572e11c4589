/* The Laws, stated once and held against the mailbox and every bitboard path. */
#include "harness/support/random.h"

#include <arbiter/fen.h>
#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static const arb_backend *backend_at(size_t index) {
    return index == 0 ? arb_mailbox() : arb_bitboard_path(index - 1);
}

static arb_state load(const arb_backend *backend, const char *fen) {
    arb_position position;
    arb_state state;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &position, NULL, &error), "%s", error.message);
    cr_assert(arb_load(&state, backend, &position, NULL));
    return state;
}

static void assert_legality(const char *fen, const char *text, bool legal) {
    for (size_t i = 0; backend_at(i); i++) {
        const arb_state state = load(backend_at(i), fen);
        arb_move move;
        cr_assert_eq(arb_uci_read(&state, text, &move, NULL), legal, "%s: %s in %s",
                     arb_backend_name(backend_at(i)), text, fen);
    }
}

#define assert_legal(fen, move) assert_legality(fen, move, true)
#define assert_illegal(fen, move) assert_legality(fen, move, false)

static void assert_after(const char *fen, const char *text, const char *expected) {
    for (size_t i = 0; backend_at(i); i++) {
        arb_state state = load(backend_at(i), fen);
        arb_move move;
        arb_position position;
        char written[ARB_FEN_SIZE];
        cr_assert(arb_uci_read(&state, text, &move, NULL));
        arb_play(&state, move, &state);
        arb_store(&state, &position);
        cr_assert_str_eq(arb_fen_write_as(&position, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, written),
                         expected);
    }
}

static void assert_count(const char *fen, unsigned depth, uint64_t nodes) {
    for (size_t i = 0; backend_at(i); i++) {
        const arb_state state = load(backend_at(i), fen);
        cr_assert_eq(arb_count(&state, depth), nodes, "%s: %s", arb_backend_name(backend_at(i)),
                     fen);
    }
}

Test(rules, counts_are_those_of_the_chess_programming_wiki) {
    assert_count(ARB_START_FEN, 0, 1);
    assert_count(ARB_START_FEN, 3, 8902);
    assert_count("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 2, 2039);
    assert_count("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43238);
}

Test(rules, a_pinned_piece_still_attacks) {
    assert_illegal("4k3/8/8/4n3/8/8/3K4/4R3 w - - 0 1", "d2d3");
    assert_legal("4k3/8/8/4n3/8/8/3K4/4R3 w - - 0 1", "d2c3");
}

Test(rules, a_double_step_needs_both_squares) {
    assert_illegal("4k3/8/8/8/8/2n5/2P5/7K w - - 0 1", "c2c4");
    assert_illegal("4k3/8/8/8/2n5/8/2P5/7K w - - 0 1", "c2c4");
    assert_illegal("4k3/8/8/8/8/2P5/8/7K w - - 0 1", "c3c5");
    assert_after("4k3/8/8/8/8/8/2P5/7K w - - 9 20", "c2c4", "4k3/8/8/8/2P5/8/8/7K b - c3 0 20");
}

Test(rules, en_passant_takes_the_pawn_and_is_open_for_one_move) {
    assert_after("7k/8/8/8/1pP5/8/8/7K b - c3 0 9", "b4c3", "7k/8/8/8/8/2p5/8/7K w - - 0 10");
    assert_after("7k/8/8/8/1pP5/8/8/7K b - c3 0 9", "h8g8", "6k1/8/8/8/1pP5/8/8/7K w - - 1 10");
    assert_illegal("7k/8/8/8/1pP5/8/8/7K b - - 0 9", "b4c3");
}

Test(rules, en_passant_minds_the_king) {
    assert_illegal("7k/8/8/K1pP3q/8/8/8/8 w - c6 0 9", "d5c6");
    assert_legal("7k/8/8/2pP4/1K6/8/8/8 w - c6 0 9", "d5c6");
}

Test(rules, promotion_is_compulsory_and_unlimited) {
    assert_illegal("7k/P7/8/8/8/8/8/1QQ4K w - - 0 9", "a7a8");
    assert_after("7k/P7/8/8/8/8/8/1QQ4K w - - 4 9", "a7a8Q", "Q6k/8/8/8/8/8/8/1QQ4K b - - 0 9");
    assert_count("8/P7/8/8/8/8/5k2/7K w - - 0 9", 1, 5);
}

Test(rules, castling_is_barred_out_of_through_and_into_check) {
    assert_illegal("k3r3/8/8/8/8/8/8/4K2R w K - 0 9", "e1g1");
    assert_illegal("k4r2/8/8/8/8/8/8/4K2R w K - 0 9", "e1g1");
    assert_illegal("k5r1/8/8/8/8/8/8/4K2R w K - 0 9", "e1g1");
    assert_legal("k6r/8/8/8/8/8/8/4K2R w K - 0 9", "e1h1");
    assert_legal("1r5k/8/8/8/8/8/8/R3K3 w Q - 0 9", "e1c1");
    assert_illegal("7k/8/8/8/8/8/8/RN2K3 w Q - 0 9", "e1c1");
}

Test(rules, rights_go_with_the_king_the_rook_and_its_capture) {
    static const char fen[] = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 3 9";
    assert_after(fen, "e8c8", "2kr3r/8/8/8/8/8/8/R3K2R w KQ - 4 10");
    assert_after(fen, "e8e7", "r6r/4k3/8/8/8/8/8/R3K2R w KQ - 4 10");
    assert_after(fen, "a8a1", "4k2r/8/8/8/8/8/8/r3K2R w Kk - 0 10");
}

Test(rules, chess960_castling_ends_on_the_standard_squares) {
    assert_after("k7/8/8/8/8/8/8/5KR1 w G - 0 9", "f1g1", "k7/8/8/8/8/8/8/5RK1 b - - 1 9");
    assert_after("k7/8/8/8/8/8/8/6KR w H - 0 9", "g1h1", "k7/8/8/8/8/8/8/5RK1 b - - 1 9");
    assert_illegal("7k/8/8/8/8/8/8/rR2K3 w B - 0 9", "e1b1");
    assert_illegal("7k/8/8/8/8/8/8/RK1N4 w A - 0 9", "b1a1");
    assert_illegal("k7/8/8/8/8/8/8/4K2R w H - 0 9", "e1g1");
}

Test(rules, counters_stop_at_their_limit) {
    assert_after("7k/8/8/8/8/8/8/K7 b - - 1000000000 1000000000", "h8g8",
                 "6k1/8/8/8/8/8/8/K7 w - - 1000000000 1000000000");
}

Test(rules, counts_survive_swapping_colours_and_mirroring) {
    Random random = {2};
    for (int game = 0; game < 12; game++) {
        arb_position position = arb_chess960_position((unsigned)random_below(&random, 960));
        arb_state state, twin;
        arb_move_list legal;
        arb_load_valid(&state, arb_mailbox(), &position);
        for (int ply = 0; ply < 120 && (arb_legal_moves(&state, &legal), legal.count > 0); ply++) {
            arb_play(&state, legal.moves[random_below(&random, (int)legal.count)], &state);
            arb_store(&state, &position);
            cr_assert(arb_validate(&position, NULL) && arb_is_ordinary(&position, NULL));
            cr_assert_eq(arb_piece_on(&state, (arb_square)(ply % 64)), position.board[ply % 64]);
            const arb_position swapped = arb_swap_colors(&position);
            const arb_position mirrored = arb_mirror_files(&position);
            const bool has_rights =
                memcmp(position.castling, mirrored.castling, sizeof position.castling) != 0;
            cr_assert(arb_load(&twin, arb_bitboard(), has_rights || ply % 2 ? &swapped : &mirrored,
                               NULL));
            cr_assert_eq(arb_count(&twin, 1 + (ply % 8 == 0)),
                         arb_count(&state, 1 + (ply % 8 == 0)));
        }
    }
}

Test(rules, backends_are_found_by_name) {
    for (size_t i = 0; backend_at(i); i++)
        cr_assert_eq(arb_backend_named(arb_backend_name(backend_at(i))), backend_at(i));
    cr_assert_eq(arb_backend_named("bitboard"), arb_bitboard());
    cr_assert_null(arb_backend_named("0x88"));
}

Test(rules, uci_text_is_refused_by_cause) {
    const arb_state state = load(arb_mailbox(), ARB_START_FEN);
    static const char *const garbled[] = {"",     "e2",   "e2e9",  "i2e4",
                                          "e0e4", "E2E4", "e2e4k", "e2e4qq"};
    arb_move move;
    arb_error error;
    for (size_t i = 0; i < sizeof garbled / sizeof *garbled; i++)
        cr_assert(!arb_uci_read(&state, garbled[i], &move, &error) &&
                  error.code == ARB_ERROR_SYNTAX);
    cr_assert(!arb_uci_read(&state, "e2e5", &move, &error) && error.code == ARB_ERROR_ILLEGAL_MOVE);
    cr_assert(strstr(error.message, "e2e5"));
}
