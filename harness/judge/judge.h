/* The judge: a function of a question, the subject's answer and the reference. */
#ifndef HARNESS_JUDGE_JUDGE_H
#define HARNESS_JUDGE_JUDGE_H

#include "harness/judge/conventions.h"
#include "harness/rules/ruling.h"

typedef enum {
    FLAW_MISSING, /* these four have a move as their focus */
    FLAW_EXTRA,
    FLAW_DUPLICATE,
    FLAW_SPELLING,
    FLAW_TOO_FEW,
    FLAW_TOO_MANY,
    FLAW_FIELD, /* of a FEN */
    FLAW_SAN,   /* of a move */
    FLAW_STATUS,
    FLAW_ACCEPTED, /* these three are about the question's text */
    FLAW_REFUSED,
    FLAW_MISREAD,
    FLAW_REFUSED_CASE,
    FLAW_THREW, /* these four have the failure as their focus */
    FLAW_CRASHED,
    FLAW_GARBLED,
    FLAW_HUNG
} FlawKind;

/* One thing that is wrong with an answer. */
typedef struct {
    FlawKind kind;
    char focus[48];
    bool lists_nothing; /* the whole answer was an empty list, or 0 */
    char expected[ARB_FEN_SIZE];
    char actual[256];
} Flaw;

enum { MAX_FLAWS = 256 };

typedef struct {
    bool compared; /* the answer was held to the reference */
    bool excused;  /* it declined to go on with a game that an automatic draw had ended */
    size_t count;
    Flaw flaws[MAX_FLAWS];
} Judgement;

/* All that judging one answer looks at. */
typedef struct {
    const Question *question;
    const Answer *answer;
    const Conventions *conventions;
    const Spelling *spelling;
    const arb_backend *reference;
    uint64_t nodes; /* ASK_COUNT: the reference's total */
    Judgement *judgement;
    /* Filled in by judge(), for the end of the case. */
    arb_state state;
    arb_position position;
    arb_move_list legal;
} Trial;

void judge(Trial *trial);

/* The parts of judge(). */
void add_flaw(Trial *trial, FlawKind kind, const char *focus, const char *expected,
              const char *actual);
void judge_moves(Trial *trial);
void judge_count(Trial *trial);
void judge_best_move(Trial *trial);
void judge_position(Trial *trial);
void judge_status(Trial *trial);
void judge_offer(Trial *trial);

/* The legal move that a listed text names, or ARB_NO_MOVE. */
arb_move listed_move(const Trial *trial, const char *text);

/* The attempt, legal or not, that a SAN describes. Legal ones in `taken` come last. */
bool attempt_from_san(const Scene *scene, const char *text, const Attempt *taken,
                      size_t taken_count, Attempt *attempt);

static inline bool flaw_is_failure(FlawKind kind) {
    return kind >= FLAW_THREW;
}

static inline bool flaw_is_total(FlawKind kind) {
    return kind == FLAW_TOO_FEW || kind == FLAW_TOO_MANY;
}

#endif
