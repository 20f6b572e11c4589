/* Looking at a position in order to describe it. Nothing here decides what is legal. */
#ifndef HARNESS_RULES_BOARD_H
#define HARNESS_RULES_BOARD_H

#include <arbiter/position.h>

/* Clockwise from a1-a8, so even directions are straight and odd ones diagonal. */
enum { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, DIRECTIONS };
enum { NO_DIRECTION = -1, MAX_ATTACKERS = 16 };

/* All three give ARB_NO_SQUARE off the board, and for ARB_NO_SQUARE. */
static inline arb_square square_offset(arb_square square, int files, int ranks) {
    const int file = arb_file_of(square) + files;
    const int rank = arb_rank_of(square) + ranks;
    return square == ARB_NO_SQUARE || (file | rank) & ~7 ? (arb_square)ARB_NO_SQUARE
                                                         : arb_square_at(file, rank);
}

static inline arb_square square_step(arb_square square, int direction) {
    static const int8_t files[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
    return square_offset(square, files[direction], files[(direction + 2) % DIRECTIONS]);
}

static inline arb_square square_leap(arb_square square, int leap) {
    static const int8_t files[DIRECTIONS] = {1, 2, 2, 1, -1, -2, -2, -1};
    return square_offset(square, files[leap], files[(leap + 2) % DIRECTIONS]);
}

static inline bool is_slider(arb_piece_type type) {
    return type == ARB_BISHOP || type == ARB_ROOK || type == ARB_QUEEN;
}

static inline bool slides_along(arb_piece_type type, int direction) {
    return type == ARB_QUEEN || type == (direction % 2 ? ARB_BISHOP : ARB_ROOK);
}

static inline int pawn_advance(arb_color color) {
    return color == ARB_WHITE ? 1 : -1;
}

/* 1 is that side's back rank. */
static inline int rank_for(arb_color color, arb_square square) {
    return color == ARB_WHITE ? arb_rank_of(square) + 1 : 8 - arb_rank_of(square);
}

static inline arb_square home_square(arb_color color, int file) {
    return arb_square_at(file, color == ARB_WHITE ? 0 : 7);
}

/* These take ARB_NO_SQUARE too. */
static inline arb_piece_type type_on(const arb_position *position, arb_square square) {
    return square == ARB_NO_SQUARE ? ARB_NO_TYPE : arb_type_of(position->board[square]);
}

static inline bool color_is_on(const arb_position *position, arb_square square, arb_color color) {
    return type_on(position, square) && arb_color_of(position->board[square]) == color;
}

static inline bool piece_is_on(const arb_position *position, arb_square square, arb_color color,
                               arb_piece_type type) {
    return square != ARB_NO_SQUARE && position->board[square] == arb_piece_of(color, type);
}

static inline bool has_rights(const arb_position *position, arb_color color) {
    return position->castling[color][ARB_KINGSIDE] != ARB_NO_SQUARE ||
           position->castling[color][ARB_QUEENSIDE] != ARB_NO_SQUARE;
}

int direction_from(arb_square from, arb_square to);

/* The nearest occupied square, or ARB_NO_SQUARE. */
arb_square first_piece_from(const arb_position *position, arb_square from, int direction);

size_t find_attackers(const arb_position *position, arb_square square, arb_color by,
                      arb_square attackers[MAX_ATTACKERS]);
arb_square first_attacker(const arb_position *position, arb_square square, arb_color by);

/* The slider that pins the piece on `square` to its king, or ARB_NO_SQUARE. */
arb_square pinner_of(const arb_position *position, arb_square square);

/* Among so many captures and promotions, even a search of one ply can take minutes. */
bool is_wild(const arb_position *position);

unsigned count_pieces(const arb_position *position);
unsigned count_of_piece(const arb_position *position, arb_piece piece);

/* Removes a piece, with any right or en passant square that needs it. */
void remove_piece(arb_position *position, arb_square square);

const char *square_name(arb_square square);
const char *piece_name(arb_piece_type type);
const char *side_name(arb_color color);

#endif
