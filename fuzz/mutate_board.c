/* Changes to the board that set up what random pieces hardly ever do. Each knows the shape of a
 * situation and no rule: whether the result is legal is for the subject and the judge. */
#include "fuzz/mutator.h"

#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <string.h>

typedef struct {
    int file, rank;
} Step;

/* Straight ones, diagonal ones, then a knight's. */
static const Step steps[16] = {{1, 0},  {-1, 0},  {0, 1},   {0, -1}, {1, 1},  {1, -1},
                               {-1, 1}, {-1, -1}, {1, 2},   {2, 1},  {-1, 2}, {-2, 1},
                               {1, -2}, {2, -1},  {-1, -2}, {-2, -1}};
enum { STRAIGHT_STEPS = 4, LINE_STEPS = 8 };

static arb_color any_color(Random *random) {
    return (arb_color)random_below(random, 2);
}

static arb_piece_type any_type(Random *random) {
    return (arb_piece_type)random_between(random, ARB_PAWN, ARB_QUEEN);
}

static arb_square any_square(Random *random) {
    return (arb_square)random_below(random, 64);
}

static arb_square any_occupied(const arb_position *position, Random *random) {
    arb_square square;
    do
        square = any_square(random);
    while (!position->board[square]);
    return square;
}

/* ARB_NO_SQUARE off the board. */
static arb_square along(arb_square from, Step step, int distance) {
    const int file = arb_file_of(from) + step.file * distance;
    const int rank = arb_rank_of(from) + step.rank * distance;
    const bool inside = from != ARB_NO_SQUARE && file >= 0 && file < 8 && rank >= 0 && rank < 8;
    return inside ? arb_square_at(file, rank) : ARB_NO_SQUARE;
}

/* `rank` counts from that side's own end. */
static arb_square square_for(arb_color color, int file, int rank) {
    return along(0, (Step){file, color == ARB_WHITE ? rank : 7 - rank}, 1);
}

static bool may_change(const arb_position *position, arb_square square) {
    return square != ARB_NO_SQUARE && arb_type_of(position->board[square]) != ARB_KING;
}

static void put(arb_position *position, arb_square square, arb_piece piece) {
    if (may_change(position, square))
        position->board[square] = piece;
}

static void put_king(arb_position *position, arb_color color, arb_square square) {
    if (!may_change(position, square))
        return;
    position->board[arb_king_square(position, color)] = ARB_NO_PIECE;
    position->board[square] = arb_piece_of(color, ARB_KING);
}

static void put_slider(arb_position *position, arb_square square, arb_color color, int direction,
                       Random *random) {
    const arb_piece_type type = direction < STRAIGHT_STEPS ? ARB_ROOK : ARB_BISHOP;
    put(position, square, arb_piece_of(color, random_one_in(random, 3) ? ARB_QUEEN : type));
}

static void add_piece(arb_position *position, Random *random) {
    const arb_color color = any_color(random);
    const arb_piece piece = arb_piece_of(color, any_type(random));
    put(position, any_square(random), piece);
}

static void add_many_alike(arb_position *position, Random *random) {
    const arb_piece piece = arb_piece_of(arb_turn(position), any_type(random));
    for (int count = random_between(random, 2, 9); count > 0; count--)
        put(position, any_square(random), piece);
}

static void add_near_king(arb_position *position, Random *random) {
    const arb_square king = arb_king_square(position, arb_turn(position));
    const arb_square square = along(king, steps[random_below(random, COUNT_OF(steps))], 1);
    const arb_color color = any_color(random);
    put(position, square, arb_piece_of(color, any_type(random)));
}

static void remove_piece(arb_position *position, Random *random) {
    put(position, any_occupied(position, random), ARB_NO_PIECE);
}

static void thin_out(arb_position *position, Random *random) {
    for (arb_square square = 0; square < 64; square++)
        if (!random_one_in(random, 3))
            put(position, square, ARB_NO_PIECE);
}

static void shift_piece(arb_position *position, Random *random) {
    const arb_square from = any_occupied(position, random);
    const arb_square to = random_one_in(random, 2)
                              ? any_square(random)
                              : along(from, steps[random_below(random, LINE_STEPS)], 1);
    if (!may_change(position, to))
        return;
    position->board[to] = position->board[from];
    position->board[from] = ARB_NO_PIECE;
}

/* A king on one side of `pivot` and an enemy slider on the other: a pin, or a discovered check. */
static void line_up_through(arb_position *position, arb_square pivot, Random *random) {
    const int direction = random_below(random, LINE_STEPS);
    const int before = random_between(random, 1, 3);
    const int behind = random_between(random, 1, 3);
    const arb_color color = any_color(random);
    put_king(position, color, along(pivot, steps[direction], -before));
    put_slider(position, along(pivot, steps[direction], behind), arb_opponent(color), direction,
               random);
}

static void pin_piece(arb_position *position, Random *random) {
    line_up_through(position, any_occupied(position, random), random);
}

static void attack(arb_position *position, arb_square target, arb_color color, Random *random) {
    const int direction = random_below(random, COUNT_OF(steps));
    if (direction >= LINE_STEPS) {
        put(position, along(target, steps[direction], 1), arb_piece_of(color, ARB_KNIGHT));
    } else if (direction >= STRAIGHT_STEPS && random_one_in(random, 3)) {
        put(position, along(target, steps[direction], 1), arb_piece_of(color, ARB_PAWN));
    } else if (random_one_in(random, 6)) {
        put_king(position, color, along(target, steps[direction], 1));
    } else {
        const arb_square square = along(target, steps[direction], random_between(random, 1, 5));
        put_slider(position, square, color, direction, random);
    }
}

static void give_check(arb_position *position, Random *random) {
    const arb_color color = arb_turn(position);
    attack(position, arb_king_square(position, color), arb_opponent(color), random);
}

static void set_up_castling(arb_position *position, Random *random) {
    const arb_color color = any_color(random);
    const arb_wing wing = (arb_wing)random_below(random, 2);
    const int king = position->chess960 ? random_between(random, 1, 6) : 4;
    int rook = wing == ARB_KINGSIDE ? 7 : 0;
    if (position->chess960)
        rook =
            wing == ARB_KINGSIDE ? random_between(random, king + 1, 7) : random_below(random, king);
    put_king(position, color, square_for(color, king, 0));
    for (int file = wing == ARB_KINGSIDE ? king : 1; file < (wing == ARB_KINGSIDE ? 7 : king);
         file++)
        put(position, square_for(color, file, 0), ARB_NO_PIECE);
    put(position, square_for(color, rook, 0), arb_piece_of(color, ARB_ROOK));
    position->castling[color][wing] = square_for(color, rook, 0);
    if (random_one_in(random, 2))
        attack(position, square_for(color, random_below(random, 8), 0), arb_opponent(color),
               random);
}

static void drop_right(arb_position *position, Random *random) {
    const arb_color color = any_color(random);
    position->castling[color][random_below(random, 2)] = ARB_NO_SQUARE;
}

/* Either just after the double step, or just before it. */
static void set_up_en_passant(arb_position *position, Random *random) {
    const arb_color mover = any_color(random);
    const int file = random_below(random, 8);
    const bool stepped = !random_one_in(random, 3);
    const arb_square landing = square_for(mover, file, 3);
    const arb_square captor = square_for(mover, file + (random_one_in(random, 2) ? 1 : -1), 3);
    for (int rank = 1; rank <= 3; rank++)
        put(position, square_for(mover, file, rank), ARB_NO_PIECE);
    put(position, square_for(mover, file, stepped ? 3 : 1), arb_piece_of(mover, ARB_PAWN));
    put(position, captor, arb_piece_of(arb_opponent(mover), ARB_PAWN));
    position->turn = (uint8_t)(stepped ? arb_opponent(mover) : mover);
    position->en_passant = stepped ? square_for(mover, file, 2) : ARB_NO_SQUARE;
    if (random_one_in(random, 2))
        line_up_through(position, random_one_in(random, 2) ? landing : captor, random);
}

static void set_up_promotion(arb_position *position, Random *random) {
    const arb_color color = any_color(random);
    const int file = random_below(random, 8);
    const arb_square victim = square_for(color, file + random_between(random, -1, 1), 7);
    put(position, square_for(color, file, 6), arb_piece_of(color, ARB_PAWN));
    put(position, victim, arb_piece_of(arb_opponent(color), any_type(random)));
}

static void set_counters(arb_position *position, Random *random) {
    static const uint32_t clocks[] = {0, 50, 100, 128, 150};
    static const uint32_t numbers[] = {80, 128, 256, 1000, 5000};
    const uint32_t clock = clocks[random_below(random, COUNT_OF(clocks))];
    position->halfmove_clock = clock > 0 ? clock - (uint32_t)random_below(random, 4) : 0;
    position->fullmove_number = numbers[random_below(random, COUNT_OF(numbers))];
    position->fullmove_number -= (uint32_t)random_below(random, 2);
}

static void turn_around(arb_position *position, Random *random) {
    static arb_position (*const symmetries[])(const arb_position *) = {arb_swap_colors,
                                                                       arb_mirror_files};
    *position = symmetries[random_below(random, COUNT_OF(symmetries))](position);
}

static void change_turn_or_variant(arb_position *position, Random *random) {
    if (random_one_in(random, 2))
        position->turn ^= 1;
    else
        position->chess960 = !position->chess960;
}

void mutate_board(arb_position *position, Random *random) {
    /* Listed twice for twice the weight. */
    static void (*const changes[])(arb_position *, Random *) = {
        add_piece,        add_piece,    add_many_alike,    add_near_king,
        remove_piece,     remove_piece, thin_out,          shift_piece,
        shift_piece,      pin_piece,    give_check,        set_up_castling,
        set_up_castling,  drop_right,   set_up_en_passant, set_up_en_passant,
        set_up_promotion, set_counters, turn_around,       change_turn_or_variant};
    changes[random_below(random, COUNT_OF(changes))](position, random);
}
