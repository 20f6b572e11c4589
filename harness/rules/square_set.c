#include "harness/rules/square_set.h"

#include "harness/rules/board.h"

SquareSet squares_between(arb_square from, arb_square to) {
    const int direction = direction_from(from, to);
    SquareSet between = 0;
    while (direction != NO_DIRECTION && (from = square_step(from, direction)) != to)
        between |= square_set(from);
    return between;
}

SquareSet squares_attacked_from(const arb_position *position, arb_square square) {
    const arb_piece_type type = type_on(position, square);
    if (type == ARB_PAWN) {
        const int ahead = pawn_advance(arb_color_of(position->board[square]));
        return square_set(square_offset(square, -1, ahead)) |
               square_set(square_offset(square, 1, ahead));
    }
    SquareSet attacked = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (type == ARB_KNIGHT) {
            attacked |= square_set(square_leap(square, direction));
        } else if (type == ARB_KING || slides_along(type, direction)) {
            arb_square reached = square;
            do
                attacked |= square_set(reached = square_step(reached, direction));
            while (type != ARB_KING && reached != ARB_NO_SQUARE && !position->board[reached]);
        }
    }
    return attacked;
}
