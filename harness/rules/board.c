#include "harness/rules/board.h"

#include <stdlib.h>

int direction_from(arb_square from, arb_square to) {
    static const int8_t directions[3][3] = {{SOUTH_WEST, SOUTH, SOUTH_EAST},
                                            {WEST, NO_DIRECTION, EAST},
                                            {NORTH_WEST, NORTH, NORTH_EAST}};
    const int files = arb_file_of(to) - arb_file_of(from);
    const int ranks = arb_rank_of(to) - arb_rank_of(from);
    if (files && ranks && abs(files) != abs(ranks))
        return NO_DIRECTION;
    return directions[1 + (ranks > 0) - (ranks < 0)][1 + (files > 0) - (files < 0)];
}

arb_square first_piece_from(const arb_position *position, arb_square from, int direction) {
    static const int8_t steps[DIRECTIONS] = {8, 9, 1, -7, -8, -9, -1, 7};
    /* The squares from which a step would leave the board. */
    static const uint64_t edges[DIRECTIONS] = {
        0xFF00000000000000, 0xFF80808080808080, 0x8080808080808080, 0x80808080808080FF,
        0x00000000000000FF, 0x01010101010101FF, 0x0101010101010101, 0xFF01010101010101};
    for (int square = from; square != ARB_NO_SQUARE && !(edges[direction] >> square & 1);)
        if (position->board[square += steps[direction]])
            return (arb_square)square;
    return ARB_NO_SQUARE;
}

static bool attacks_neighbour(arb_piece piece, int direction_to_piece) {
    const bool is_below = direction_to_piece == SOUTH_EAST || direction_to_piece == SOUTH_WEST;
    const bool is_above = direction_to_piece == NORTH_EAST || direction_to_piece == NORTH_WEST;
    return arb_type_of(piece) == ARB_KING ||
           (arb_type_of(piece) == ARB_PAWN &&
            (arb_color_of(piece) == ARB_WHITE ? is_below : is_above));
}

size_t find_attackers(const arb_position *position, arb_square square, arb_color by,
                      arb_square attackers[MAX_ATTACKERS]) {
    size_t count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const arb_square leap = square_leap(square, direction);
        if (piece_is_on(position, leap, by, ARB_KNIGHT))
            attackers[count++] = leap;
        const arb_square met = first_piece_from(position, square, direction);
        if (color_is_on(position, met, by) &&
            (slides_along(type_on(position, met), direction) ||
             (met == square_step(square, direction) &&
              attacks_neighbour(position->board[met], direction))))
            attackers[count++] = met;
    }
    return count;
}

arb_square first_attacker(const arb_position *position, arb_square square, arb_color by) {
    arb_square attackers[MAX_ATTACKERS];
    return find_attackers(position, square, by, attackers) ? attackers[0]
                                                           : (arb_square)ARB_NO_SQUARE;
}

arb_square pinner_of(const arb_position *position, arb_square square) {
    const arb_color color = arb_color_of(position->board[square]);
    const arb_square king = arb_king_square(position, color);
    const int direction = direction_from(king, square);
    if (direction == NO_DIRECTION || first_piece_from(position, king, direction) != square)
        return ARB_NO_SQUARE;
    const arb_square behind = first_piece_from(position, square, direction);
    return color_is_on(position, behind, arb_opponent(color)) &&
                   slides_along(type_on(position, behind), direction)
               ? behind
               : (arb_square)ARB_NO_SQUARE;
}

bool is_wild(const arb_position *position) {
    enum { MOST_CAPTURES = 18 };
    arb_square attackers[MAX_ATTACKERS];
    size_t captures = 0;
    for (arb_square square = 0; square < 64; square++) {
        if (!position->board[square])
            continue;
        const arb_color owner = arb_color_of(position->board[square]);
        const bool may_promote =
            type_on(position, square) == ARB_PAWN && rank_for(owner, square) >= 6;
        captures +=
            find_attackers(position, square, arb_opponent(owner), attackers) + 2 * may_promote;
    }
    return captures > MOST_CAPTURES;
}

unsigned count_of_piece(const arb_position *position, arb_piece piece) {
    unsigned count = 0;
    for (arb_square square = 0; square < 64; square++)
        count += position->board[square] == piece;
    return count;
}

unsigned count_pieces(const arb_position *position) {
    return 64 - count_of_piece(position, ARB_NO_PIECE);
}

void remove_piece(arb_position *position, arb_square square) {
    position->board[square] = ARB_NO_PIECE;
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++)
        for (arb_wing wing = ARB_QUEENSIDE; wing <= ARB_KINGSIDE; wing++)
            if (position->castling[color][wing] == square)
                position->castling[color][wing] = ARB_NO_SQUARE;
    if (square_offset(square, 0, pawn_advance(arb_turn(position))) == position->en_passant)
        position->en_passant = ARB_NO_SQUARE;
}

#define RANK(n) "a" #n, "b" #n, "c" #n, "d" #n, "e" #n, "f" #n, "g" #n, "h" #n

const char *square_name(arb_square square) {
    static const char names[65][3] = {RANK(1), RANK(2), RANK(3), RANK(4), RANK(5),
                                      RANK(6), RANK(7), RANK(8), "-"};
    return names[square];
}

const char *piece_name(arb_piece_type type) {
    static const char *const names[] = {"piece", "pawn",  "knight", "bishop",
                                        "rook",  "queen", "king"};
    return names[type];
}

const char *side_name(arb_color color) {
    return color == ARB_WHITE ? "White" : "Black";
}
