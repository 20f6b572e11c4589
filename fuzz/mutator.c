#include "fuzz/mutator.h"

#include "harness/campaign/targets.h"
#include "harness/cases/generate/generator.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <string.h>

enum { SHORT_LINE = 16 };

/* Castling, en passant, promotion, or a capture. */
static bool is_eventful(const arb_state *state, arb_move move) {
    return arb_kind_of(move) != ARB_NORMAL || arb_piece_on(state, arb_move_to(move));
}

static arb_move choose_move(const arb_state *state, const arb_move_list *legal, Random *random) {
    const size_t first = (size_t)random_below(random, (int)legal->count);
    const int taste = random_below(random, 3);
    for (size_t i = 0; i < legal->count && taste > 0; i++) {
        const arb_move move = legal->moves[(first + i) % legal->count];
        if (taste == 1 ? arb_kind_of(move) != ARB_NORMAL : is_eventful(state, move))
            return move;
    }
    return legal->moves[first];
}

static void play_on(Case *test_case, int plies, Random *random) {
    arb_state state;
    arb_move_list legal;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    for (arb_legal_moves(&state, &legal); plies > 0 && legal.count > 0; plies--) {
        const arb_move move = choose_move(&state, &legal, random);
        case_push(test_case, move);
        arb_play(&state, move, &state);
        arb_legal_moves(&state, &legal);
    }
}

static void add_moves(Input *input, Random *random) {
    play_on(&input->test_case, random_between(random, 1, random_one_in(random, 8) ? 40 : 3),
            random);
}

static void branch_off(Input *input, Random *random) {
    input->test_case.length = (size_t)random_below(random, (int)input->test_case.length + 1);
    play_on(&input->test_case, random_below(random, 3), random);
}

/* Out and back again, as repetitions and lost castling rights need. */
static void go_back_and_forth(Input *input, Random *random) {
    Case *test_case = &input->test_case;
    if (test_case->length < 2 || random_one_in(random, 2))
        play_on(test_case, 2, random);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    for (int plies = random_between(random, 2, 16); plies > 0 && test_case->length >= 2; plies--) {
        const arb_move out = test_case->moves[test_case->length - 2];
        const arb_move back = arb_move_of(arb_move_to(out), arb_move_from(out), ARB_NORMAL);
        if (!arb_is_legal(&state, back))
            return;
        case_push(test_case, back);
        arb_play(&state, back, &state);
    }
}

static void start_from_the_end(Input *input, Random *random) {
    const arb_position end = case_end(&input->test_case);
    case_reset(&input->test_case, &end);
    play_on(&input->test_case, random_below(random, 2), random);
}

static void start_a_game(Input *input, Random *random) {
    const arb_position start = random_one_in(random, 3)
                                   ? arb_chess960_position((unsigned)random_below(random, 960))
                                   : arb_start_position();
    case_reset(&input->test_case, &start);
    play_on(&input->test_case, random_below(random, 60), random);
    if (random_one_in(random, 2))
        start_from_the_end(input, random);
}

/* One of the cases that `check` would make, so that every situation soon has inputs to vary. */
static void start_afresh(Input *input, Random *random) {
    const Generator generator = {.reach = {.loads_fen = true,
                                           .plays_moves = true,
                                           .chess960 = true,
                                           .longest_game = targets[TARGET_MOVES].most_plies}};
    Generated generated = {.test_case = input->test_case};
    generate_free(&generator, random_next(random), &generated);
    input->test_case = generated.test_case;
}

static void change_board(Input *input, Random *random) {
    for (int count = random_between(random, 1, 3); count > 0; count--)
        mutate_board(&input->test_case.start, random);
    if (random_one_in(random, 2))
        input->test_case.length = 0;
}

static void change_question(Input *input, Random *random) {
    input->depth = (unsigned)random_between(random, 1, INPUT_MOST_DEPTH);
    input->path = (uint8_t)random_next(random);
    input->may_be_unreachable = random_one_in(random, 4);
}

/* The line loses its beginning, and still ends in the same position. */
static void shorten(Case *test_case, size_t most_plies) {
    if (test_case->length <= most_plies)
        return;
    const size_t dropped = test_case->length - most_plies;
    test_case->start = case_position_at(test_case, dropped);
    memmove(test_case->moves, test_case->moves + dropped, most_plies * sizeof *test_case->moves);
    test_case->length = most_plies;
}

/* A deep count or a long line costs as much as many other cases, so few offspring inherit it. */
static void economise(Input *input, Random *random) {
    if (!random_one_in(random, 16))
        input->depth = 1;
    if (random_below(random, (int)input->test_case.length) >= SHORT_LINE)
        shorten(&input->test_case, (size_t)random_below(random, SHORT_LINE));
}

size_t mutate_input(uint8_t *bytes, size_t size, size_t capacity, size_t most_plies,
                    Random *random) {
    static const struct {
        void (*change)(Input *input, Random *random);
        int percent;
    } changes[] = {{change_board, 52},     {add_moves, 19},         {branch_off, 9},
                   {go_back_and_forth, 6}, {start_from_the_end, 6}, {start_a_game, 2},
                   {start_afresh, 6}};
    Input input = {0};
    input_decode(bytes, size, most_plies, &input);
    size_t chosen = 0;
    for (int roll = random_below(random, 100); roll >= changes[chosen].percent; chosen++)
        roll -= changes[chosen].percent;
    economise(&input, random);
    changes[chosen].change(&input, random);
    if (random_one_in(random, 16))
        change_question(&input, random);
    shorten(&input.test_case, most_plies);
    size = input_encode(&input, bytes, capacity);
    case_free(&input.test_case);
    return size;
}
