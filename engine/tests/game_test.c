#include <arbiter/fen.h>
#include <arbiter/game.h>
#include <arbiter/position.h>
#include <arbiter/san.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define SHUFFLE "Nf3 Nf6 Ng1 Ng8 "

static arb_game *game_of(const arb_backend *backend, const char *fen, const char *moves) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &position, NULL, &error), "%s", error.message);
    arb_game *game = arb_game_new(backend, &position, NULL);
    char words[400];
    snprintf(words, sizeof words, "%s", moves);
    for (const char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        arb_move move;
        cr_assert(arb_move_read(arb_game_state(game), word, ARB_ENGLISH, &move, &error), "%s",
                  error.message);
        cr_assert(arb_game_play(game, move, NULL));
    }
    return game;
}

static void assert_game(const char *fen, const char *moves, size_t occurrences, unsigned claims,
                        const char *status) {
    for (int backend = 0; backend < 2; backend++) {
        arb_game *game = game_of(backend ? arb_bitboard() : arb_mailbox(), fen, moves);
        cr_assert_eq(arb_game_occurrences(game), occurrences, "%s: %s", fen, moves);
        cr_assert_eq(arb_game_claims(game), claims, "%s: %s", fen, moves);
        cr_assert_str_eq(arb_status_name(arb_game_status(game)), status, "%s: %s", fen, moves);
        arb_game_free(game);
    }
}

Test(game, three_times_is_a_claim_and_five_a_draw) {
    assert_game(ARB_START_FEN, SHUFFLE, 2, 0, "ongoing");
    assert_game(ARB_START_FEN, SHUFFLE SHUFFLE, 3, ARB_CLAIM_THREEFOLD, "ongoing");
    assert_game(ARB_START_FEN, SHUFFLE SHUFFLE SHUFFLE, 4, ARB_CLAIM_THREEFOLD, "ongoing");
    assert_game(ARB_START_FEN, SHUFFLE "Nc3 Nc6 Nb1 Nb8 " SHUFFLE SHUFFLE, 5, ARB_CLAIM_THREEFOLD,
                "fivefold_repetition");
    assert_game(ARB_START_FEN, SHUFFLE SHUFFLE SHUFFLE SHUFFLE SHUFFLE, 6, ARB_CLAIM_THREEFOLD,
                "fivefold_repetition");
}

Test(game, a_move_taken_back_and_played_again_loses_no_occurrence) {
    arb_game *game = game_of(arb_bitboard(), ARB_START_FEN, SHUFFLE SHUFFLE);
    const arb_move last = arb_game_move(game, 7);
    cr_assert(arb_game_undo(game) && arb_game_play(game, last, NULL));
    cr_assert_eq(arb_game_occurrences(game), 3);
    arb_game_free(game);
}

Test(game, both_claims_can_stand_at_once) {
    assert_game("rn2k1n1/8/8/8/8/8/8/RN2K1N1 w - - 95 90", SHUFFLE SHUFFLE, 3,
                ARB_CLAIM_THREEFOLD | ARB_CLAIM_FIFTY_MOVES, "ongoing");
}

Test(game, the_first_position_is_remembered_however_long_the_game) {
    arb_game *game = game_of(arb_bitboard(), ARB_START_FEN, "Nc3 Nc6 " SHUFFLE);
    for (size_t ply = 6; ply < 1202; ply++)
        cr_assert(arb_game_play(game, arb_game_move(game, ply - 4), NULL));
    cr_assert(arb_game_play(game, arb_move_of(18, 1, ARB_NORMAL), NULL));  /* Nb1 */
    cr_assert(arb_game_play(game, arb_move_of(42, 57, ARB_NORMAL), NULL)); /* Nb8 */
    cr_assert_eq(arb_game_occurrences(game), 2);
    arb_game_free(game);
}

Test(game, a_repeated_position_has_the_same_player_to_move) {
    assert_game("4k3/8/8/8/8/8/8/R3K3 w - -", "Ra3 Kd8 Ra2 Ke8 Ra1", 1, 0, "ongoing");
}

Test(game, a_castling_right_makes_a_position_differ_even_while_castling_is_barred) {
    assert_game("5rk1/8/8/8/8/8/8/4K2R w K -", "Rh2 Kg7 Rh1 Kg8 Rh2 Kg7 Rh1 Kg8", 2, 0, "ongoing");
}

Test(game, en_passant_makes_a_position_differ_only_if_it_can_be_played) {
    const char *moves = "d5 Kg5 Kd8 Kh5 Ke8";
    assert_game("4k3/3p4/8/4P2K/8/8/8/8 b - -", moves, 1, 0, "ongoing");
    assert_game("4k3/3p4/8/r3P2K/8/8/8/8 b - -", moves, 2, 0, "ongoing");
    assert_game("4k3/3p4/8/7K/4P3/8/8/8 b - -", moves, 2, 0, "ongoing");
}

Test(game, fifty_moves_is_a_claim_and_seventy_five_a_draw_unless_it_mates) {
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 98 99", "Rb2", 1, 0, "ongoing");
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 99 99", "Rb2", 1, ARB_CLAIM_FIFTY_MOVES, "ongoing");
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 148 99", "Rb2", 1, ARB_CLAIM_FIFTY_MOVES, "ongoing");
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 149 99", "Rb2", 1, ARB_CLAIM_FIFTY_MOVES,
                "seventy_five_moves");
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 149 99", "a3", 1, 0, "ongoing");
    assert_game("7k/8/6K1/8/8/8/P7/1R6 w - - 149 99", "Rb8", 1, 0, "checkmate");
    assert_game("7k/8/6K1/8/8/8/8/5Q2 w - - 149 99", "Qf7", 1, 0, "stalemate");
}

Test(game, material_is_insufficient_only_where_no_mate_can_be_built) {
    assert_game("4k3/8/8/8/8/8/8/4K3 w - -", "", 1, 0, "insufficient_material");
    assert_game("4k3/8/8/8/8/8/8/1N2K3 w - -", "", 1, 0, "insufficient_material");
    assert_game("4kb2/8/8/8/8/8/8/B1B1K3 w - -", "", 1, 0, "insufficient_material");
    assert_game("2b1k3/8/8/8/8/8/8/2B1K3 w - -", "", 1, 0, "ongoing");
    assert_game("1n2k3/8/8/8/8/8/8/1N2K3 w - -", "", 1, 0, "ongoing");
    assert_game("4k3/8/8/8/8/8/8/1N2K1N1 w - -", "", 1, 0, "ongoing");
    assert_game("1n2k3/8/8/8/8/8/8/2B1K3 w - -", "", 1, 0, "ongoing");
    assert_game("7k/5K2/6B1/8/8/8/8/8 b - -", "", 1, 0, "stalemate");
    assert_game("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w - -", "", 1, 0, "dead_position");
}

Test(game, names_the_articles) {
    cr_assert_null(arb_status_article(ARB_ONGOING));
    cr_assert_str_eq(arb_status_article(ARB_FIVEFOLD_REPETITION), "9.6.1");
    cr_assert_str_eq(arb_claim_article(ARB_CLAIM_THREEFOLD), "9.2");
    cr_assert_str_eq(arb_claim_article(ARB_CLAIM_FIFTY_MOVES), "9.3");
    cr_assert_str_eq(arb_claim_name(ARB_CLAIM_THREEFOLD), "threefold_repetition");
    cr_assert_str_eq(arb_claim_name(ARB_CLAIM_FIFTY_MOVES), "fifty_moves");
}

Test(game, grows_to_any_length_and_takes_moves_back) {
    enum { ROUNDS = 25000 };
    arb_game *game = game_of(arb_bitboard(), ARB_START_FEN, SHUFFLE);
    bool ok = true;
    for (size_t ply = 4; ply < 4 * ROUNDS; ply++)
        ok &= arb_game_play_legal(game, arb_game_move(game, ply - 4), NULL);
    cr_assert(ok);
    cr_assert_eq(arb_game_length(game), 4 * ROUNDS);
    cr_assert_eq(arb_game_occurrences(game), ROUNDS + 1);
    while (arb_game_length(game) > 5)
        arb_game_undo(game);
    cr_assert_eq(arb_game_occurrences(game), 2);
    cr_assert(arb_game_play(game, arb_game_move(game, 1), NULL));
    cr_assert_eq(arb_game_occurrences(game), 2);

    const arb_position start = arb_start_position();
    arb_game_restart(game, &start);
    cr_assert_eq(arb_game_occurrences(game), 1);
    cr_assert_not(arb_game_undo(game));
    arb_game_free(game);
}

Test(game, refuses_an_invalid_start_and_an_illegal_move) {
    const arb_position empty = arb_empty_position();
    arb_error error;
    cr_assert_null(arb_game_new(arb_mailbox(), &empty, &error));
    cr_assert_eq(error.code, ARB_ERROR_KING_COUNT);
    arb_game_free(NULL);

    arb_game *game = game_of(arb_mailbox(), ARB_START_FEN, "");
    cr_assert_not(arb_game_play(game, arb_move_of(12, 36, ARB_NORMAL), &error));
    cr_assert_str_eq(error.message, "'e2e5' is illegal");
    cr_assert_eq(arb_game_length(game), 0);
    arb_game_free(game);
}
