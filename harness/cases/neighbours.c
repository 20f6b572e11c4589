#include "harness/cases/neighbours.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"

static arb_square any_piece(const arb_position *position, Random *random) {
    for (;;) {
        const arb_square square = (arb_square)random_below(random, 64);
        if (position->board[square])
            return square;
    }
}

static arb_piece any_new_piece(Random *random) {
    return arb_piece_of(random_one_in(random, 2) ? ARB_WHITE : ARB_BLACK,
                        (arb_piece_type)random_between(random, ARB_PAWN, ARB_QUEEN));
}

static void take_piece(Case *test_case, Random *random) {
    remove_piece(&test_case->start, any_piece(&test_case->start, random));
}

static void add_piece(Case *test_case, Random *random) {
    const int square = random_below(random, 64);
    if (!test_case->start.board[square])
        test_case->start.board[square] = any_new_piece(random);
}

static void exchange_piece(Case *test_case, Random *random) {
    const arb_square square = any_piece(&test_case->start, random);
    remove_piece(&test_case->start, square);
    test_case->start.board[square] = any_new_piece(random);
}

static void shift_piece(Case *test_case, Random *random) {
    arb_position *start = &test_case->start;
    const arb_square from = any_piece(start, random);
    const arb_square to = random_one_in(random, 3)
                              ? (arb_square)random_below(random, 64)
                              : square_step(from, random_below(random, DIRECTIONS));
    const arb_piece piece = start->board[from];
    if (to == ARB_NO_SQUARE || start->board[to])
        return;
    remove_piece(start, from);
    start->board[to] = piece;
}

static void drop_field(Case *test_case, Random *random) {
    const int field = random_below(random, 6);
    if (field < 4)
        test_case->start.castling[field / 2][field % 2] = ARB_NO_SQUARE;
    else if (field == 4)
        test_case->start.en_passant = ARB_NO_SQUARE;
    else
        test_case->start.halfmove_clock /= 2;
}

static void replace_move(Case *test_case, Random *random) {
    if (test_case->length == 0)
        return;
    const size_t ply = (size_t)random_below(random, (int)test_case->length);
    arb_state state;
    arb_move_list legal;
    case_state_at(test_case, ply, arb_bitboard(), &state);
    arb_legal_moves(&state, &legal);
    test_case->moves[ply] = legal.moves[random_below(random, (int)legal.count)];
}

static void swap_colors(Case *test_case, Random *random) {
    (void)random;
    case_swap_colors(test_case);
}

static bool is_playable(const Case *test_case) {
    arb_state state;
    bool is_legal = arb_load(&state, arb_bitboard(), &test_case->start, NULL);
    for (size_t ply = 0; is_legal && ply < test_case->length; ply++) {
        is_legal = arb_is_legal(&state, test_case->moves[ply]);
        if (is_legal)
            arb_play(&state, test_case->moves[ply], &state);
    }
    return is_legal;
}

bool case_step_aside(Case *test_case, Random *random) {
    static void (*const changes[])(Case *, Random *) = {take_piece,   add_piece,   exchange_piece,
                                                        shift_piece,  shift_piece, drop_field,
                                                        replace_move, swap_colors};
    Case changed = {0};
    case_copy(&changed, test_case);
    changes[random_below(random, COUNT_OF(changes))](&changed, random);
    const bool is_sound = is_playable(&changed);
    if (is_sound)
        case_copy(test_case, &changed);
    case_free(&changed);
    return is_sound;
}
