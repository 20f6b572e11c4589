/* The FEN that a subject writes, and what other questions share of comparing one. */
#ifndef HARNESS_QUESTIONS_POSITION_H
#define HARNESS_QUESTIONS_POSITION_H

#include "harness/questions/question.h"

typedef enum {
    FIELD_BOARD,
    FIELD_TURN,
    FIELD_RIGHTS,
    FIELD_EN_PASSANT,
    FIELD_CLOCK,
    FIELD_MOVE_NUMBER,
    FIELD_COUNT
} FenField;

typedef struct {
    const char *name; /* the focus of a mismatch */
    const char *words;
    Law law;
} FenFieldInfo;

extern const FenFieldInfo fen_fields[FIELD_COUNT];

typedef struct {
    int count;
    char fields[FIELD_COUNT][96];
} FenFields;

FenFields split_fen(const char *fen);

/* In the subject's own conventions. */
void write_expected_fen(const Comparison *comparison, const arb_position *position,
                        char fen[ARB_FEN_SIZE]);

/* Bits by FenField; a wrong board comes alone. `as_loaded` allows any style of en passant square.
 */
unsigned wrong_fen_fields(const Comparison *comparison, const arb_position *position,
                          bool as_loaded, const char *text);

/* Holds the answer's text to the position after so many plies of the case. */
void compare_fen(Comparison *comparison, size_t plies);

#endif
