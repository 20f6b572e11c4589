/* Plain value types: squares, pieces, moves and a neutral position. No rule of chess is here. */
#ifndef ARBITER_TYPES_H
#define ARBITER_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARB_VERSION "1.0.0"

#ifdef __cplusplus
#define ARB_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define ARB_END_API                                                                                \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define ARB_BEGIN_API _Pragma("GCC visibility push(default)")
#define ARB_END_API _Pragma("GCC visibility pop")
#endif

typedef enum { ARB_WHITE, ARB_BLACK } arb_color;

typedef enum { ARB_QUEENSIDE, ARB_KINGSIDE } arb_wing;

typedef enum {
    ARB_NO_TYPE,
    ARB_PAWN,
    ARB_KNIGHT,
    ARB_BISHOP,
    ARB_ROOK,
    ARB_QUEEN,
    ARB_KING
} arb_piece_type;

/* The type in the low three bits, the colour in the fourth. */
typedef uint8_t arb_piece;
enum { ARB_NO_PIECE = 0 };

/* a1 is 0, b1 is 1, h8 is 63. */
typedef uint8_t arb_square;
enum { ARB_NO_SQUARE = 64 };

typedef enum {
    ARB_NORMAL,
    ARB_CASTLING, /* from the king's square to its rook's, in standard chess too */
    ARB_EN_PASSANT,
    ARB_PROMOTE_KNIGHT = 4,
    ARB_PROMOTE_BISHOP,
    ARB_PROMOTE_ROOK,
    ARB_PROMOTE_QUEEN
} arb_move_kind;

/* Six bits for the origin, six for the target, then the kind. Equal moves are equal numbers. */
typedef uint16_t arb_move;
enum { ARB_NO_MOVE = 0 };

/* Enough for any position that can be set up: n pieces have at most 27 moves each, each of the
 * other 64 - n squares is reached by at most 16 pieces, and promotions add at most 66. */
enum { ARB_MAX_MOVES = 768 };

typedef struct {
    size_t count;
    arb_move moves[ARB_MAX_MOVES];
} arb_move_list;

/* Both counters stop here instead of wrapping. */
enum { ARB_MAX_COUNTER = 1000000000 };

/* A position in no backend's encoding. It has no padding, so memcmp compares two. */
typedef struct {
    arb_piece board[64];
    arb_square castling[2][2]; /* [colour][wing]: the rook with the right, or ARB_NO_SQUARE */
    arb_square en_passant;     /* set after every double step, usable or not */
    uint8_t turn;              /* an arb_color */
    bool chess960;             /* decides what is valid and how castling is written */
    uint8_t reserved;          /* always 0 */
    uint32_t halfmove_clock;
    uint32_t fullmove_number;
} arb_position;

static inline arb_color arb_opponent(arb_color color) {
    return color == ARB_WHITE ? ARB_BLACK : ARB_WHITE;
}

static inline arb_color arb_turn(const arb_position *position) {
    return (arb_color)position->turn;
}

static inline arb_piece arb_piece_of(arb_color color, arb_piece_type type) {
    return (arb_piece)((unsigned)color << 3 | (unsigned)type);
}

static inline arb_piece_type arb_type_of(arb_piece piece) {
    return (arb_piece_type)(piece & 7);
}

static inline arb_color arb_color_of(arb_piece piece) {
    return (arb_color)(piece >> 3);
}

static inline arb_square arb_square_at(int file, int rank) {
    return (arb_square)(rank * 8 + file);
}

static inline int arb_file_of(arb_square square) {
    return square & 7;
}

static inline int arb_rank_of(arb_square square) {
    return square >> 3;
}

static inline arb_move arb_move_of(arb_square from, arb_square to, arb_move_kind kind) {
    return (arb_move)((unsigned)from | (unsigned)to << 6 | (unsigned)kind << 12);
}

static inline arb_move arb_promotion_move(arb_square from, arb_square to, arb_piece_type type) {
    return arb_move_of(from, to, (arb_move_kind)((unsigned)type + 2));
}

static inline arb_square arb_move_from(arb_move move) {
    return (arb_square)(move & 63);
}

static inline arb_square arb_move_to(arb_move move) {
    return (arb_square)(move >> 6 & 63);
}

static inline arb_move_kind arb_kind_of(arb_move move) {
    return (arb_move_kind)(move >> 12);
}

/* ARB_NO_TYPE unless the move promotes. */
static inline arb_piece_type arb_promotion_of(arb_move move) {
    const unsigned kind = (unsigned)arb_kind_of(move);
    return kind >= ARB_PROMOTE_KNIGHT ? (arb_piece_type)(kind - 2) : ARB_NO_TYPE;
}

#endif
