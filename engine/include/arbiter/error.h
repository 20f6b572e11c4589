/* Errors are values. A function that can fail returns false and fills the caller's arb_error,
 * which may be NULL. New codes are added at the end. */
#ifndef ARBITER_ERROR_H
#define ARBITER_ERROR_H

#include "types.h"

typedef enum {
    ARB_OK,
    ARB_ERROR_SYNTAX,
    ARB_ERROR_VARIANT,
    ARB_ERROR_KING_COUNT,
    ARB_ERROR_PAWN_RANK,
    ARB_ERROR_OPPONENT_IN_CHECK,
    ARB_ERROR_CASTLING_RIGHT,
    ARB_ERROR_EN_PASSANT,
    ARB_ERROR_COUNTER,
    ARB_ERROR_UNREACHABLE,
    ARB_ERROR_ILLEGAL_MOVE,
    ARB_ERROR_AMBIGUOUS_MOVE,
    ARB_ERROR_LIMIT,
    ARB_ERROR_OVERFLOW,
    ARB_ERROR_MEMORY,
    ARB_ERROR_CANCELLED,
    ARB_ERROR_INPUT
} arb_error_code;

typedef struct {
    arb_error_code code;
    char message[252]; /* may quote the input, byte for byte */
} arb_error;

#endif
