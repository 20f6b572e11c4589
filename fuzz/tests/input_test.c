#include "fuzz/mutator.h"
#include "harness/tests/support.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 256, MOST_PLIES = 50 };

static size_t fill_at_random(uint8_t *bytes, Random *random) {
    const size_t size = (size_t)random_below(random, 120);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_next(random);
    return size;
}

static void assert_legal(const Input *input) {
    arb_state state;
    cr_assert(arb_load(&state, arb_mailbox(), &input->test_case.start, NULL));
    cr_assert(input->may_be_unreachable || arb_is_ordinary(&input->test_case.start, NULL));
    for (size_t ply = 0; ply < input->test_case.length; ply++) {
        cr_assert(arb_is_legal(&state, input->test_case.moves[ply]));
        arb_play(&state, input->test_case.moves[ply], &state);
    }
}

static void assert_comes_back(const Input *input) {
    uint8_t bytes[CAPACITY];
    Input again = {0};
    input_decode(bytes, input_encode(input, bytes, sizeof bytes), MOST_PLIES, &again);
    cr_assert(
        memcmp(&again.test_case.start, &input->test_case.start, sizeof again.test_case.start) == 0);
    cr_assert_eq(again.test_case.length, input->test_case.length);
    for (size_t ply = 0; ply < again.test_case.length; ply++)
        cr_assert_eq(again.test_case.moves[ply], input->test_case.moves[ply]);
    cr_assert(again.depth == input->depth && again.path == input->path);
    case_free(&again.test_case);
}

Test(fuzz_input, any_bytes_are_a_legal_case_that_encodes_back) {
    Random random = {1};
    Input input = {0};
    for (int round = 0; round < 500; round++) {
        uint8_t bytes[CAPACITY];
        input_decode(bytes, fill_at_random(bytes, &random), 8, &input);
        assert_legal(&input);
        assert_comes_back(&input);
    }
    case_free(&input.test_case);
}

Test(fuzz_input, keeps_every_right) {
    static const char *const fens[] = {"r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9",
                                       "1r2k1r1/8/8/8/8/8/8/RR2K2R b HBgb - 149 400",
                                       "4k3/8/8/8/pP6/8/8/4K3 b - b3 0 2"};
    for (size_t i = 0; i < sizeof fens / sizeof *fens; i++) {
        Input input = {.depth = 3, .path = 2};
        cr_assert(arb_fen_read(fens[i], ARB_STANDARD, &input.test_case.start, NULL, NULL));
        assert_comes_back(&input);
    }
}

/* Stores and fuzz/inputs hold such bytes, so their meaning must not drift. */
Test(fuzz_input, format_1_is_as_documented) {
    static const uint8_t bytes[] = {0,    4,    60, 7, 9, 0, 1, 0, /* Ke1, ke8, clock 7, move 10 */
                                    0x07, 0x85,                    /* a white rook on h1, marked */
                                    0xc4, 0x11};                   /* e1h1, castling */
    Input input = {0};
    char text[ARB_FEN_SIZE];
    input_decode(bytes, sizeof bytes, MOST_PLIES, &input);
    cr_assert_str_eq(case_fen(&input.test_case, text), "4k3/8/8/8/8/8/8/4K2R w K - 7 10");
    cr_assert(input.test_case.length == 1 && input.depth == 2);
    cr_assert_str_eq(arb_uci_write(input.test_case.moves[0], false, text), "e1g1");
    case_free(&input.test_case);
}

static int by_number(const void *left, const void *right) {
    return *(const arb_move *)left - *(const arb_move *)right;
}

Test(fuzz_input, an_illegal_move_picks_from_the_sorted_legal_ones) {
    Random random = {4};
    Input input = {0};
    for (int round = 0; round < 300; round++) {
        uint8_t bytes[CAPACITY] = {0};
        size_t size = fill_at_random(bytes, &random) / 2 * 2 + INPUT_HEADER_SIZE;
        input_decode(bytes, size, SIZE_MAX, &input);
        arb_state state;
        arb_move_list legal;
        case_state_at(&input.test_case, input.test_case.length, arb_mailbox(), &state);
        arb_legal_moves(&state, &legal);
        if (legal.count == 0)
            continue;
        qsort(legal.moves, legal.count, sizeof *legal.moves, by_number);
        const arb_square square = (arb_square)random_below(&random, 64);
        const arb_move nowhere = arb_move_of(square, square, ARB_NORMAL);
        bytes[size++] = (uint8_t)nowhere;
        bytes[size++] = (uint8_t)(nowhere >> 8);
        input_decode(bytes, size, SIZE_MAX, &input);
        cr_assert_eq(input.test_case.moves[input.test_case.length - 1],
                     legal.moves[nowhere % legal.count]);
    }
    case_free(&input.test_case);
}

Test(fuzz_mutator, seldom_leaves_the_case_as_it_was) {
    enum { ROUNDS = 1000 };
    Random random = {5};
    uint8_t bytes[CAPACITY] = {0};
    size_t size = 0;
    unsigned unchanged = 0;
    arb_position last = {0};
    Input input = {0};
    for (int round = 0; round < ROUNDS; round++) {
        size = mutate_input(bytes, size, sizeof bytes, 2, &random);
        input_decode(bytes, size, 2, &input);
        const arb_position end = case_end(&input.test_case);
        unchanged += memcmp(&end, &last, sizeof end) == 0;
        last = end;
    }
    cr_assert_lt(unchanged, ROUNDS / 8);
    case_free(&input.test_case);
}

Test(fuzz_mutator, often_reaches_castling_en_passant_and_promotion) {
    enum { ROUNDS = 3000 };
    Random random = {2};
    uint8_t bytes[CAPACITY] = {0};
    size_t size = 0;
    unsigned rounds_with[8] = {0};
    Input input = {0};
    for (int round = 0; round < ROUNDS; round++) {
        size = mutate_input(bytes, size, sizeof bytes, 2, &random);
        input_decode(bytes, size, 2, &input);
        assert_legal(&input);
        arb_state state;
        arb_move_list legal;
        case_state_at(&input.test_case, input.test_case.length, arb_bitboard(), &state);
        arb_legal_moves(&state, &legal);
        bool has[8] = {false};
        for (size_t i = 0; i < legal.count; i++)
            has[arb_kind_of(legal.moves[i])] = true;
        for (int kind = 0; kind < 8; kind++)
            rounds_with[kind] += has[kind];
    }
    cr_assert_gt(rounds_with[ARB_CASTLING], ROUNDS / 100);
    cr_assert_gt(rounds_with[ARB_EN_PASSANT], ROUNDS / 100);
    cr_assert_gt(rounds_with[ARB_PROMOTE_QUEEN], ROUNDS / 100);
    case_free(&input.test_case);
}

Test(fuzz_mutator, keeps_within_any_capacity) {
    Random random = {3};
    for (size_t capacity = 1; capacity < 80; capacity++) {
        uint8_t *bytes = calloc(capacity, 1);
        size_t size = 0;
        for (int round = 0; round < 10; round++) {
            size = mutate_input(bytes, size, capacity, MOST_PLIES, &random);
            cr_assert(size > 0 && size <= capacity);
        }
        free(bytes);
    }
}

Test(fuzz_replay, every_saved_input_replays_clean) {
    const Run result = run("replay --all \"$SOURCE/fuzz/inputs\" >log && tail -n 1 log >last && "
                           "set -- \"$SOURCE\"/fuzz/inputs/*/* && grep \"^$# inputs replay\" last");
    assert_status(result, 0);
}

Test(fuzz_replay, takes_bytes_on_the_command_line) {
    const Run result = run("replay moves --hex 02043c00000000000c07 && replay pgn --hex ''");
    assert_status(result, 0);
}

Test(fuzz_replay, never_passes_without_running_anything) {
    static const char *const commands[] = {"mkdir none && replay fen none",
                                           "replay fen missing",
                                           "mkdir -p all/x && replay --all all",
                                           "replay x y",
                                           "replay fen --hex 0",
                                           "replay"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const Run result = run("%s", commands[i]);
        assert_status(result, 2);
    }
}
