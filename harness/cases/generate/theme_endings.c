/* Cases about whole games and their ends: clocks, mates, material and repetition. */
#include "harness/cases/generate/cycle.h"
#include "harness/cases/generate/playout.h"
#include "harness/cases/generate/themes.h"
#include "harness/support/memory.h"

#define PICK(stage, table) (table)[stage_pick(stage, 0, (int)COUNT_OF(table) - 1)]

/* Sets the clock as of the end of the case, where no move in it resets the clock. */
static bool set_clock(Case *test_case, uint32_t clock) {
    test_case->start.halfmove_clock =
        clock > test_case->length ? clock - (uint32_t)test_case->length : 0;
    test_case->start.fullmove_number = test_case->start.halfmove_clock / 2 + 2;
    return arb_is_ordinary(&test_case->start, NULL);
}

bool build_clocks(Stage *stage, Case *test_case) {
    static Builder *const bases[] = {build_scatter, build_castling, build_castling, build_pawns,
                                     build_promotion};
    static const uint32_t clocks[] = {49,  50,  51,  75,  98,  99,  99,  100,
                                      100, 101, 127, 128, 129, 148, 149, 150};
    static const uint32_t move_numbers[] = {99, 127, 255, 511, 1023, 2047, 4095, 5890};
    if (stage_one_in(stage, 4)) { /* a clock that overflows its bits may spill into the rights */
        stage_allow_castling(stage, ARB_WHITE, ARB_QUEENSIDE);
        stage_allow_castling(stage, ARB_WHITE, ARB_KINGSIDE);
        stage->position.turn = ARB_BLACK;
        stage_wait(stage);
        return stage_play(stage, test_case) && set_clock(test_case, 32u << stage_pick(stage, 0, 2));
    }
    if (!PICK(stage, bases)(stage, test_case))
        return false;
    play_on(test_case, stage->random, &(Taste){.special = 8}, (size_t)stage_pick(stage, 0, 2));
    if (!set_clock(test_case, PICK(stage, clocks)))
        return false;
    if (stage_one_in(stage, 2)) {
        test_case->start.fullmove_number = PICK(stage, move_numbers);
        test_case->start.fullmove_number += (uint32_t)stage_pick(stage, 0, 2);
    }
    return true;
}

/* The first square that the white king can go to, or ARB_NO_SQUARE. */
static arb_square flight_square(const Stage *stage, arb_square king) {
    arb_position without_king = stage->position;
    without_king.board[king] = ARB_NO_PIECE;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const arb_square square = square_step(king, direction);
        if (square != ARB_NO_SQUARE && !color_is_on(&without_king, square, ARB_WHITE) &&
            first_attacker(&without_king, square, ARB_BLACK) == ARB_NO_SQUARE)
            return square;
    }
    return ARB_NO_SQUARE;
}

void stage_smother(Stage *stage) {
    const arb_square king = arb_king_square(&stage->position, ARB_WHITE);
    arb_square checkers[MAX_ATTACKERS];
    for (int try = 0; try < 24 && king != ARB_NO_SQUARE; try++) {
        const arb_square flight = flight_square(stage, king);
        if (flight == ARB_NO_SQUARE)
            return;
        Stage trial = *stage;
        stage_keep(&trial, flight);
        stage_aim(&trial, flight, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_KING));
        if (find_attackers(&trial.position, king, ARB_BLACK, checkers) ==
            find_attackers(&stage->position, king, ARB_BLACK, checkers))
            *stage = trial;
    }
}

bool build_mates(Stage *stage, Case *test_case) {
    static const uint32_t clocks[] = {99, 100, 150};
    const int along_edge = stage_one_in(stage, 2) ? 0 : stage_pick(stage, 0, 7);
    const arb_square edge =
        stage_one_in(stage, 2) ? arb_square_at(along_edge, 0) : arb_square_at(0, along_edge);
    const arb_square king = stage_put(
        stage, stage_one_in(stage, 2) ? edge : (arb_square)(63 - edge), ARB_WHITE, ARB_KING);
    if (!stage_one_in(stage, 3))
        stage_aim(stage, king, ARB_BLACK, stage_pick_type(stage, ARB_PAWN, ARB_QUEEN));
    const int company = stage_pick(stage, 0, 3);
    const int direction = stage_pick(stage, 0, DIRECTIONS - 1);
    if (company == 0) {
        const arb_square pinned = stage_put_along(stage, king, direction, ARB_WHITE, ARB_KNIGHT);
        stage_put_along(stage, pinned, direction, ARB_BLACK, stage_pick_slider(stage, direction));
    } else if (company == 1) {
        const arb_square pawn = stage_put(stage, stage_pick_square(stage), ARB_WHITE, ARB_PAWN);
        if (pawn != ARB_NO_SQUARE && !stage_one_in(stage, 4))
            stage_put(stage, square_step(pawn, NORTH), ARB_BLACK, ARB_PAWN);
    }
    stage_smother(stage);
    return stage_play_bare(stage, test_case) &&
           (!stage_one_in(stage, 3) || set_clock(test_case, PICK(stage, clocks)));
}

/* Locked pawns on every second or third file; a wide gap lets a king through. */
static void add_pawn_wall(Stage *stage) {
    const int rank = stage_pick(stage, 2, 4);
    for (int file = stage_pick(stage, 0, 1); file < 8;
         file += stage_pick(stage, 2, stage_one_in(stage, 6) ? 4 : 3)) {
        stage_put(stage, arb_square_at(file, rank), ARB_WHITE, ARB_PAWN);
        stage_put(stage, arb_square_at(file, rank + 1), ARB_BLACK, ARB_PAWN);
    }
    stage_put(stage, home_square(ARB_WHITE, stage_pick(stage, 0, 7)), ARB_WHITE, ARB_KING);
    stage_put(stage, home_square(ARB_BLACK, stage_pick(stage, 0, 7)), ARB_BLACK, ARB_KING);
}

bool build_material(Stage *stage, Case *test_case) {
    static const arb_piece_type types[] = {ARB_KNIGHT, ARB_KNIGHT, ARB_BISHOP, ARB_BISHOP,
                                           ARB_BISHOP, ARB_BISHOP, ARB_PAWN,   ARB_ROOK};
    static const int counts[] = {0, 1, 1, 2, 2, 2, 2, 3, 4};
    const bool has_wall = stage_one_in(stage, 6);
    const bool only_bishops = stage_one_in(stage, 4);
    if (has_wall)
        add_pawn_wall(stage);
    stage_add_kings(stage);
    for (int count = has_wall ? stage_one_in(stage, 3) : PICK(stage, counts); count > 0; count--) {
        const arb_color color = stage_pick_color(stage);
        stage_put_anywhere(stage, color, only_bishops ? ARB_BISHOP : PICK(stage, types));
    }
    return stage_play_bare(stage, test_case);
}

/* Mostly the shortest; some triangulate, some lie far apart, and some only nearly repeat. */
static Cycle pick_cycle(Stage *stage, bool exchanges) {
    static const int lengths[] = {4, 4, 4, 4, 4, 4, 6, 6, 8, 8, 10, 12, 20, 36};
    Cycle cycle = {.plies = PICK(stage, lengths), .keeps_rights = stage_one_in(stage, 3)};
    if (exchanges) {
        cycle.exchange = stage_one_in(stage, 5) ? EXCHANGE_UNLIKE : EXCHANGE_LIKE;
        cycle.plies = 2 * stage_pick(stage, 4, 7);
    }
    cycle.plies += stage_one_in(stage, 14);
    return cycle;
}

static void repeat(Stage *stage, Case *test_case, int cycles, int exchange_one_in) {
    const bool is_plain = exchange_one_in > 2 && stage_one_in(stage, 3);
    const Cycle plain = {.plies = 4};
    for (; cycles > 0; cycles--)
        if (is_plain || !play_cycle(test_case, stage->random,
                                    pick_cycle(stage, stage_one_in(stage, exchange_one_in))))
            play_cycle(test_case, stage->random, plain);
}

/* A pawn becomes the twin of a piece that is on the board, so that the two can change places. */
static bool build_promoted_twin(Stage *stage, Case *test_case) {
    const arb_piece_type type = stage_pick_type(stage, ARB_KNIGHT, ARB_QUEEN);
    const arb_square pawn = arb_square_at(stage_pick(stage, 0, 7), 6);
    stage_put(stage, pawn, ARB_WHITE, ARB_PAWN);
    stage_keep(stage, square_step(pawn, NORTH));
    stage_put_anywhere(stage, ARB_WHITE, type);
    if (!stage_play_bare(stage, test_case))
        return false;
    arb_state state;
    arb_move_list legal;
    case_state_at(test_case, 0, arb_bitboard(), &state);
    arb_legal_moves(&state, &legal);
    for (size_t i = 0; i < legal.count && test_case->length == 0; i++)
        if (arb_promotion_of(legal.moves[i]) == type)
            case_push(test_case, legal.moves[i]);
    return test_case->length > 0;
}

bool build_repetition(Stage *stage, Case *test_case) {
    static Builder *const bases[] = {build_en_passant, build_en_passant, build_en_passant,
                                     build_castling,   build_castling,   build_scatter,
                                     build_promotion,  build_twins,      build_promoted_twin};
    static const int cycles[] = {1, 2, 2, 2, 2, 3, 4, 4, 4, 5};
    Builder *const base = PICK(stage, bases);
    if (!base(stage, test_case))
        return false;
    const size_t length = test_case->length;
    const bool has_twins = base == build_twins || base == build_promoted_twin;
    repeat(stage, test_case, PICK(stage, cycles), has_twins ? 2 : 10);
    /* One ply short is where a player claims with an intended move (9.2.1.1). */
    if (test_case->length > length + 4 && stage_one_in(stage, 4))
        test_case->length -= stage_one_in(stage, 3) ? (size_t)stage_pick(stage, 2, 3) : 1;
    return test_case->length > length;
}

static arb_position start_of_game(Stage *stage) {
    return stage->position.chess960 ? arb_chess960_position((unsigned)stage_pick(stage, 0, 959))
                                    : arb_start_position();
}

/* Games from a start position, in bouts of different tastes, with repetitions in between. */
bool build_game(Stage *stage, Case *test_case) {
    const arb_position start = start_of_game(stage);
    case_reset(test_case, &start);
    const Taste taste = taste_at_random(stage->random);
    for (int bouts = stage_pick(stage, 1, 12); bouts > 0; bouts--) {
        const Taste whim = taste_at_random(stage->random);
        const bool keeps_taste = !stage_one_in(stage, 3);
        play_on(test_case, stage->random, keeps_taste ? &taste : &whim,
                (size_t)stage_pick(stage, 2, 24));
        if (stage_one_in(stage, case_end(test_case).en_passant == ARB_NO_SQUARE ? 12 : 2))
            repeat(stage, test_case, 2, 10);
    }
    if (stage_one_in(stage, 12))
        play_slowly(test_case, stage->random, 110);
    return true;
}

bool build_marathon(Stage *stage, Case *test_case) {
    static const size_t lengths[] = {270, 530, 1040, 1040, SIZE_MAX};
    const size_t wanted = PICK(stage, lengths);
    const size_t plies = wanted < stage->longest_game ? wanted : stage->longest_game - 1;
    if (plies > 1040 || stage_one_in(stage, 4)) {
        stage->position = start_of_game(stage);
    } else {
        /* Each pawn is good for five resets of the clock. */
        for (size_t pawn = 0; pawn <= plies / 350; pawn++) {
            const arb_color color = (arb_color)(pawn % 2);
            stage_put(stage, arb_square_at(2 * (int)pawn, color ? 6 : 1), color, ARB_PAWN);
        }
    }
    if (!stage_play_bare(stage, test_case))
        return false;
    play_slowly(test_case, stage->random, plies + (size_t)stage_pick(stage, 0, 1));
    return test_case->length >= plies;
}
