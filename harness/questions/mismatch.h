/* What is wrong with an answer. */
#ifndef HARNESS_QUESTIONS_MISMATCH_H
#define HARNESS_QUESTIONS_MISMATCH_H

#include "harness/subjects/subject.h"

typedef enum {
    MISMATCH_MISSING, /* these four have a move as their focus */
    MISMATCH_EXTRA,
    MISMATCH_DUPLICATE,
    MISMATCH_SPELLING,
    MISMATCH_TOO_FEW,
    MISMATCH_TOO_MANY,
    MISMATCH_FIELD, /* of a FEN */
    MISMATCH_SAN,   /* of a move */
    MISMATCH_STATUS,
    MISMATCH_ACCEPTED, /* these three are about the question's text */
    MISMATCH_REFUSED,
    MISMATCH_MISREAD,
    MISMATCH_DIFFERS, /* found in a conversation, and worded by its kind of question */
    MISMATCH_REFUSED_CASE,
    MISMATCH_THREW, /* these four have the failure as their focus */
    MISMATCH_CRASHED,
    MISMATCH_GARBLED,
    MISMATCH_HUNG
} MismatchKind;

typedef struct {
    MismatchKind kind;
    char focus[48];
    bool lists_nothing; /* the whole answer was an empty list, or 0 */
    char expected[ARB_FEN_SIZE];
    char actual[256];
} Mismatch;

enum { MAX_MISMATCHES = 256 };

typedef struct {
    bool compared;         /* the answer was held to the reference */
    bool excused;          /* it declined to go on with a game that an automatic draw had ended */
    arb_position position; /* at the end of the case, if `compared` */
    size_t count;
    Mismatch mismatches[MAX_MISMATCHES];
} Judgement;

/* The one of the same kind and focus, or NULL. */
const Mismatch *same_mismatch(const Judgement *judgement, const Mismatch *mismatch);

/* The promotions of one pawn move go wrong together, and the first speaks for them. */
const Mismatch *leading_mismatch(const Judgement *judgement, const Mismatch *mismatch);

static inline bool mismatch_is_listed(MismatchKind kind) {
    return kind == MISMATCH_MISSING || kind == MISMATCH_EXTRA || kind == MISMATCH_DUPLICATE;
}

static inline bool mismatch_names_a_move(MismatchKind kind) {
    return mismatch_is_listed(kind) || kind == MISMATCH_SPELLING;
}

static inline bool mismatch_is_total(MismatchKind kind) {
    return kind == MISMATCH_TOO_FEW || kind == MISMATCH_TOO_MANY;
}

static inline bool mismatch_is_failure(MismatchKind kind) {
    return kind == MISMATCH_THREW || kind == MISMATCH_CRASHED || kind == MISMATCH_GARBLED ||
           kind == MISMATCH_HUNG;
}

#endif
