/* The table of the squares that answer a check. An entry is a king, a checker and a target. It
 * shows when another piece could go to the target but for the check, so a block that is missing and
 * one that is no block both change the moves. A knight's check has one entry: its capture. */
#include "harness/cases/generate/geometry_table.h"

#include <stdlib.h>

enum { MOST_DEFENDERS = 8 };

static uint32_t entry_of(arb_square king, arb_square checker, arb_square target) {
    return (king * 64u + checker) * 64u + target;
}

static bool is_a_leap(arb_square from, arb_square to) {
    return abs((arb_file_of(from) - arb_file_of(to)) * (arb_rank_of(from) - arb_rank_of(to))) ==
               2 &&
           direction_from(from, to) == NO_DIRECTION;
}

static bool exists(uint32_t entry) {
    const arb_square king = (arb_square)(entry / 4096), checker = entry / 64 % 64;
    const arb_square target = entry % 64;
    return direction_from(king, checker) != NO_DIRECTION
               ? target != king
               : target == checker && is_a_leap(king, checker);
}

/* The squares to which the mover's knights, bishops, rooks and queens could go but for a check. */
static SquareSet defended_squares(const arb_position *position) {
    const arb_color mover = arb_turn(position);
    SquareSet own = 0, attacked = 0;
    for (arb_square square = 0; square < 64; square++) {
        if (!color_is_on(position, square, mover))
            continue;
        own |= square_set(square);
        if (type_on(position, square) != ARB_KING && pinner_of(position, square) == ARB_NO_SQUARE)
            attacked |= squares_attacked_from(position, square);
    }
    return attacked & ~own;
}

/* Returns the squares that the new defender attacks; none if it found no place. */
static SquareSet add_defender(Stage *stage, arb_square target) {
    static const arb_piece_type bag[] = {ARB_QUEEN, ARB_QUEEN, ARB_QUEEN,  ARB_QUEEN,
                                         ARB_ROOK,  ARB_ROOK,  ARB_BISHOP, ARB_KNIGHT};
    arb_position *position = &stage->position;
    const arb_color mover = arb_turn(position);
    const SquareSet kept = stage->kept;
    const arb_square square = stage_aim(stage, target, mover, bag[stage_pick(stage, 0, 7)]);
    if (square == ARB_NO_SQUARE)
        return 0;
    const SquareSet attacked = squares_attacked_from(position, square);
    if (!(attacked & square_set(arb_king_square(position, arb_opponent(mover)))))
        return attacked;
    position->board[square] = ARB_NO_PIECE;
    stage->kept = kept;
    return 0;
}

static void build(Stage *stage, uint32_t entry, const EntrySet *wanted) {
    const arb_square king = (arb_square)(entry / 4096), checker = entry / 64 % 64;
    const int direction = direction_from(king, checker);
    const arb_color mover = stage_pick_color(stage);
    stage->position.turn = (uint8_t)mover;
    stage_put(stage, king, mover, ARB_KING);
    stage_put(stage, checker, arb_opponent(mover),
              direction == NO_DIRECTION ? ARB_KNIGHT : stage_pick_slider(stage, direction));
    stage->kept |= squares_between(king, checker) | square_set(entry % 64);
    stage_shelter_king(stage, arb_opponent(mover));
    SquareSet targets = wanted[entry / 64];
    for (int defenders = 0; targets && defenders < MOST_DEFENDERS;) {
        const arb_square target = lowest_square(targets);
        const SquareSet attacked = type_on(&stage->position, target) && target != checker
                                       ? 0
                                       : add_defender(stage, target);
        stage->kept |= attacked & targets;
        targets &= ~(attacked | square_set(target));
        defenders += attacked != 0;
    }
}

static void observe(const Case *test_case, EntryList *shown) {
    const arb_position *position = &test_case->start;
    const arb_square king = arb_king_square(position, arb_turn(position));
    arb_square checkers[MAX_ATTACKERS];
    if (find_attackers(position, king, arb_opponent(arb_turn(position)), checkers) != 1)
        return;
    for (SquareSet targets = defended_squares(position); targets; targets &= targets - 1)
        show_entry(shown, entry_of(king, checkers[0], lowest_square(targets)));
}

const TableRules CHECK_RULES = {.name = "checks",
                                .title = "every king and checker, with every square as a block",
                                .size = 64 * 64 * 64,
                                .count = 92064,
                                .exists = exists,
                                .build = build,
                                .observe = observe};
