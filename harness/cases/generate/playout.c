#include "harness/cases/generate/playout.h"

#include "harness/rules/board.h"
#include "harness/rules/history.h"

enum { PLAIN_WEIGHT = 16, LAST_PLY_OF_A_GAME = 150, RESET_CLOCK_AT = 90 };

static int strength(Random *random) {
    static const int strengths[] = {0, 0, 2, 6, 20};
    return strengths[random_below(random, 5)];
}

Taste taste_at_random(Random *random) {
    Taste taste = {.special = random_one_in(random, 2) ? 30 : 2};
    taste.capture = strength(random);
    taste.check = strength(random);
    taste.pawn = strength(random) / 2;
    taste.develop = strength(random);
    taste.homing = strength(random);
    taste.thrifty = !random_one_in(random, 3);
    return taste;
}

static bool is_home(arb_square square) {
    return arb_rank_of(square) % 7 == 0 &&
           (arb_file_of(square) % 7 == 0 || arb_file_of(square) == 4);
}

static bool offers_en_passant(const arb_position *position, arb_square to) {
    const arb_color them = arb_opponent(arb_turn(position));
    return piece_is_on(position, square_step(to, EAST), them, ARB_PAWN) ||
           piece_is_on(position, square_step(to, WEST), them, ARB_PAWN);
}

static int weight_of(const arb_state *state, const arb_position *position, arb_move move,
                     const Taste *taste) {
    const arb_color us = arb_turn(position);
    const arb_square from = arb_move_from(move);
    const arb_square to = arb_move_to(move);
    const arb_piece_type type = type_on(position, from);
    const PlayKind kind = play_kind(position, move);
    const bool spends_right = has_rights(position, us) &&
                              (type == ARB_KING || from == position->castling[us][ARB_KINGSIDE] ||
                               from == position->castling[us][ARB_QUEENSIDE]);
    if (taste->thrifty && spends_right && kind != PLAY_CASTLING)
        return 1;
    int appeal = 1;
    if (play_info(kind)->is_special ||
        (kind == PLAY_DOUBLE_STEP && offers_en_passant(position, to)))
        appeal += taste->special;
    appeal += kind == PLAY_CAPTURE ? taste->capture : 0;
    appeal += type == ARB_PAWN ? taste->pawn * rank_for(us, from) / 2 : 0;
    appeal += rank_for(us, from) == 1 && rank_for(us, to) > 1 && !spends_right ? taste->develop : 0;
    appeal += is_home(to) ? 2 * taste->homing : is_home(from) ? taste->homing / 4 : 0;
    if (taste->check) {
        arb_state next;
        arb_play(state, move, &next);
        appeal += arb_in_check(&next) ? taste->check : 0;
    }
    return appeal * PLAIN_WEIGHT;
}

/* `totals` are running sums of the weights. */
static arb_move pick_weighted(Random *random, const arb_move_list *legal, const int *totals) {
    const int ticket = random_below(random, totals[legal->count - 1]);
    size_t chosen = 0;
    while (chosen + 1 < legal->count && totals[chosen] <= ticket)
        chosen++;
    return legal->moves[chosen];
}

static int slow_weight_of(const arb_state *state, const arb_position *position, arb_move move,
                          const Taste *taste) {
    (void)taste;
    const PlayKind kind = play_kind(position, move);
    const bool must_reset = position->halfmove_clock >= RESET_CLOCK_AT;
    arb_state next;
    arb_play(state, move, &next);
    if (arb_in_check(&next) || must_reset == (kind == PLAY_QUIET || kind == PLAY_CASTLING))
        return 1;
    return kind == PLAY_PAWN_STEP ? 1000000 : 100000;
}

typedef int Weigher(const arb_state *, const arb_position *, arb_move, const Taste *);

static void play_weighted(Case *test_case, Random *random, Weigher *weigh, const Taste *taste,
                          size_t plies) {
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    for (size_t ply = 0; ply < plies; ply++) {
        arb_position position;
        arb_move_list legal;
        arb_store(&state, &position);
        arb_legal_moves(&state, &legal);
        if (legal.count == 0 || position.halfmove_clock >= LAST_PLY_OF_A_GAME)
            return;
        int totals[ARB_MAX_MOVES];
        for (size_t i = 0; i < legal.count; i++)
            totals[i] = (i ? totals[i - 1] : 0) + weigh(&state, &position, legal.moves[i], taste);
        const arb_move move = pick_weighted(random, &legal, totals);
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
}

void play_on(Case *test_case, Random *random, const Taste *taste, size_t plies) {
    play_weighted(test_case, random, weight_of, taste, plies);
}

void play_slowly(Case *test_case, Random *random, size_t plies) {
    play_weighted(test_case, random, slow_weight_of, NULL, plies);
}
