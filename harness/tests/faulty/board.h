/* The board of the faulty engine: bitboards beside an array, and moves that are made and unmade.
 * Faults leave boards that chess has no name for, so nothing may assume a king, or a piece on the
 * square that a move leaves. */
#ifndef FAULTY_BOARD_H
#define FAULTY_BOARD_H

#include <stdint.h>

#include "faults.h"

typedef uint64_t Squares;

enum { WHITE, BLACK };
enum { EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };
enum { SHORT_SIDE, LONG_SIDE };
enum { FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H };
enum { A1 = 0, E1 = 4, H2 = 15, G7 = 54, A8 = 56, H8 = 63, NO_SQUARE = 64 };
enum { PLAIN, DOUBLE_STEP, EN_PASSANT, CASTLING };

/* By piece: White's kinds, then Black's from 8. */
#define PIECE_LETTERS ".PNBRQK..pnbrqk"

/* Castling goes from the king's square to the rook's. */
typedef struct {
    uint8_t from, to, promotion, type;
} Move;

/* What a move destroys. */
typedef struct {
    uint8_t castling_rook[2][2]; /* by colour and wing; NO_SQUARE once the right is lost */
    uint8_t en_passant;
    bool has_double_stepped; /* in play; a FEN does not set it */
    unsigned clock, move_number;
} State;

typedef struct {
    Squares by_piece[16];
    uint8_t squares[64];
    int side;
    bool chess960;
    bool is_from_start; /* set up by `startpos` or `start`, and not from a FEN */
    State state;
} Board;

typedef struct {
    State state;
    int moved, captured, captured_on;
} Undo;

static inline Squares bit(int square) {
    return (Squares)1 << (square & 63);
}

static inline int file_of(int square) {
    return square & 7;
}

static inline int rank_of(int square) {
    return square >> 3;
}

/* Ranks count from 0, as `colour` sees them. */
static inline int own_rank(int colour, int square) {
    return rank_of(square) ^ (colour * 7);
}

static inline int home_square(int colour, int file) {
    return colour * A8 + file;
}

static inline int forward(int colour) {
    return colour == WHITE ? 8 : -8;
}

static inline int first_of(Squares squares) {
    return squares ? __builtin_ctzll(squares) : NO_SQUARE;
}

static inline int take_first(Squares *squares) {
    const int square = __builtin_ctzll(*squares);
    *squares &= *squares - 1;
    return square;
}

static inline int count_of(Squares squares) {
    return __builtin_popcountll(squares);
}

static inline int piece_of(int colour, int kind) {
    return colour * 8 + kind;
}

static inline int kind_on(const Board *board, int square) {
    return board->squares[square] & 7;
}

static inline int colour_on(const Board *board, int square) {
    return board->squares[square] >> 3;
}

static inline Squares pieces(const Board *board, int colour, int kind) {
    return board->by_piece[piece_of(colour, kind)];
}

static inline Squares both_sides(const Board *board, int kind) {
    return pieces(board, WHITE, kind) | pieces(board, BLACK, kind);
}

static inline Squares army(const Board *board, int colour) {
    const Squares *own = &board->by_piece[piece_of(colour, EMPTY)];
    return own[PAWN] | own[KNIGHT] | own[BISHOP] | own[ROOK] | own[QUEEN] | own[KING];
}

static inline Squares occupied(const Board *board) {
    return ~board->by_piece[EMPTY];
}

static inline int king_square(const Board *board, int colour) {
    return first_of(pieces(board, colour, KING));
}

__attribute__((always_inline)) static inline void set_square(Board *board, int square, int piece) {
    board->by_piece[board->squares[square]] ^= bit(square);
    board->by_piece[piece] ^= bit(square);
    board->squares[square] = (uint8_t)piece;
}

static inline Move move_of(int from, int to, int promotion, int type) {
    return (Move){(uint8_t)from, (uint8_t)to, (uint8_t)promotion, (uint8_t)type};
}

static inline int wing_of(Move castling) {
    return castling.to > castling.from ? SHORT_SIDE : LONG_SIDE;
}

static inline int king_destination(Move castling) {
    return (castling.from & A8) + (wing_of(castling) == SHORT_SIDE ? FILE_G : FILE_C);
}

static inline int rook_destination(Move castling) {
    return (castling.from & A8) + (wing_of(castling) == SHORT_SIDE ? FILE_F : FILE_D);
}

void make_move(Board *board, Move move, Undo *undo);
void unmake_move(Board *board, Move move, const Undo *undo);

#endif
