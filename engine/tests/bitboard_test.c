/* Every bitboard path, held to published counts, to the Laws and to the mailbox. */
#include "engine/tests/scatter.h"

#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static arb_position read_fen(const char *fen) {
    arb_position position;
    arb_error error;
    cr_assert(arb_fen_read(fen, ARB_INFER_CHESS960, &position, NULL, &error), "%s: %s", fen,
              error.message);
    return position;
}

static uint64_t count_on(const arb_backend *backend, const arb_position *position, unsigned depth) {
    arb_state state;
    arb_load_valid(&state, backend, position);
    return arb_count(&state, depth);
}

static void assert_count(const arb_position *position, unsigned depth, uint64_t expected) {
    char fen[ARB_FEN_SIZE];
    const arb_backend *path;
    for (size_t index = 0; (path = arb_bitboard_path(index)); index++) {
        const uint64_t actual = count_on(path, position, depth);
        if (actual != expected)
            cr_assert_fail("%s: %s at depth %u: %llu, not %llu", arb_backend_name(path),
                           arb_fen_write(position, fen), depth, (unsigned long long)actual,
                           (unsigned long long)expected);
    }
}

static void assert_published(const char *fen, unsigned depth, uint64_t expected) {
    const arb_position position = read_fen(fen);
    assert_count(&position, depth, expected);
}

static void assert_legality(const char *fen, const char *text, bool legal) {
    const arb_position position = read_fen(fen);
    const arb_backend *path;
    for (size_t index = 0; (path = arb_bitboard_path(index)); index++) {
        arb_state state;
        arb_move move;
        arb_load_valid(&state, path, &position);
        cr_assert_eq(arb_uci_read(&state, text, &move, NULL), legal, "%s: %s in %s",
                     arb_backend_name(path), text, fen);
    }
}

static int by_value(const void *a, const void *b) {
    return *(const arb_move *)a - *(const arb_move *)b;
}

static bool same_state(const arb_state *a, const arb_state *b) {
    arb_position first, second;
    arb_store(a, &first);
    arb_store(b, &second);
    return memcmp(&first, &second, sizeof first) == 0 && arb_in_check(a) == arb_in_check(b);
}

static bool same_moves(const arb_state *ours, const arb_state *reference,
                       const arb_move_list *expected) {
    arb_move_list actual;
    arb_legal_moves(ours, &actual);
    qsort(actual.moves, actual.count, sizeof(arb_move), by_value);
    bool same = actual.count == expected->count && arb_count(ours, 1) == expected->count;
    for (size_t i = 0; same && i < actual.count; i++) {
        arb_state in_place = *ours, next;
        arb_play(&in_place, expected->moves[i], &in_place);
        arb_play(reference, expected->moves[i], &next);
        same = actual.moves[i] == expected->moves[i] && same_state(&in_place, &next);
    }
    return same;
}

static void assert_like_mailbox(const arb_position *position) {
    char fen[ARB_FEN_SIZE];
    arb_state reference, ours;
    arb_move_list expected;
    arb_load_valid(&reference, arb_mailbox(), position);
    arb_legal_moves(&reference, &expected);
    qsort(expected.moves, expected.count, sizeof(arb_move), by_value);
    const arb_backend *path;
    for (size_t index = 0; (path = arb_bitboard_path(index)); index++) {
        arb_load_valid(&ours, path, position);
        bool same = same_state(&ours, &reference) && same_moves(&ours, &reference, &expected);
        for (arb_square square = 0; square < 64; square++)
            same &= arb_piece_on(&ours, square) == position->board[square];
        if (!same)
            cr_assert_fail("%s: %s", arb_backend_name(path), arb_fen_write(position, fen));
    }
}

static void assert_deeply_like_mailbox(const char *fen, unsigned depth) {
    const arb_position position = read_fen(fen), swapped = arb_swap_colors(&position);
    const uint64_t expected = count_on(arb_mailbox(), &position, depth);
    assert_like_mailbox(&position);
    assert_like_mailbox(&swapped);
    assert_count(&position, depth, expected);
    assert_count(&swapped, depth, expected);
}

Test(bitboard, offers_the_default_first_and_the_portable_path_last) {
    size_t count = 0;
    for (const arb_backend *path; (path = arb_bitboard_path(count)); count++)
        cr_assert_eq(arb_backend_named(arb_backend_name(path)), path);
    cr_assert_eq(arb_bitboard(), arb_bitboard_path(0));
    cr_assert_str_eq(arb_backend_name(arb_bitboard_path(count - 1)), "portable");
    cr_assert_null(arb_bitboard_path(SIZE_MAX));
}

/* From chessprogramming.org, Perft Results. */
Test(bitboard, reaches_the_published_counts) {
    assert_published(ARB_START_FEN, 4, 197281);
    assert_published("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4,
                     4085603);
    assert_published("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624);
    assert_published("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333);
    assert_published("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2103487);
}

Test(bitboard, counts_the_empty_sequence_once) {
    assert_published(ARB_START_FEN, 0, 1);
}

Test(bitboard, en_passant_must_leave_the_king_safe) {
    assert_legality("8/8/8/r2Pp2K/8/8/4k3/8 w - e6", "d5e6", false);
    assert_legality("8/1b6/8/3pP3/8/5K2/8/k7 w - d6", "e5d6", false);
    assert_legality("k7/8/8/3pP3/8/5n2/8/4K3 w - d6", "e5d6", false);
    assert_legality("k7/8/8/3pP3/4K3/8/8/8 w - d6", "e5d6", true);
    assert_legality("k7/8/r6K/3pP3/8/8/8/8 w - d6", "e5d6", true);
}

Test(bitboard, castling_may_not_uncover_the_king) {
    assert_legality("4k3/8/8/8/8/8/8/rRK5 w B -", "c1b1", false);
    assert_legality("4k3/8/8/8/8/8/8/nRK5 w B -", "c1b1", true);
    assert_legality("1r2k3/8/8/8/8/8/8/R3K3 w Q -", "e1c1", true);
    assert_legality("3rk3/8/8/8/8/8/8/R3K3 w Q -", "e1c1", false);
}

Test(bitboard, plays_unreachable_positions) {
    assert_deeply_like_mailbox("4r2k/8/8/b7/8/5n2/3R4/4K2r w - -", 3);
    assert_deeply_like_mailbox("7k/8/8/8/8/3p1p2/4K3/3R1R2 w - -", 3);
    assert_deeply_like_mailbox("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", 3);
    assert_deeply_like_mailbox("knqqqqqq/bnq4q/q6q/q6q/Q6Q/Q6Q/Q4QNB/QQQQQQNK w - -", 2);
    assert_deeply_like_mailbox("n1n1n1n1/PPPPPPPP/8/K7/7k/8/pppppppp/N1N1N1N1 w - -", 2);
}

Test(bitboard, counters_stop_at_their_limit) {
    assert_deeply_like_mailbox("4k3/4p3/8/8/8/8/8/4K3 b - - 1000000000 1000000000", 1);
    assert_deeply_like_mailbox("4k3/4p3/8/8/8/8/8/4K3 b - - 999999999 999999999", 1);
}

Test(bitboard, moves_and_successors_are_those_of_the_mailbox) {
    Random random = {1};
    for (int i = 0; i < 1500; i++) {
        const arb_position position = scatter(&random);
        assert_like_mailbox(&position);
    }
}

/* The portable path has no shortcut, and the test above holds it to the mailbox. */
Test(bitboard, counting_shortcuts_change_no_count) {
    Random random = {2};
    for (int i = 0; i < 10000; i++) {
        const arb_position position = scatter(&random);
        const unsigned depth = i % 100 ? 2 : 3;
        assert_count(&position, depth, count_on(arb_backend_named("portable"), &position, depth));
    }
}
