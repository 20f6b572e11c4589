/* Naming what lies behind a mismatch, by the rows of causes.def. Nothing here asks the subject. */
#ifndef HARNESS_EXPLAIN_CAUSE_H
#define HARNESS_EXPLAIN_CAUSE_H

#include "harness/judge/failing.h"
#include "harness/rules/ruling.h"

typedef enum {
    KIND_MOVES,
    KIND_COUNT,
    KIND_POSITION,
    KIND_SAN,
    KIND_STATUS,
    KIND_INPUT,
    KIND_GAME,
    KIND_CRASH,
    KIND_HANG,
    KIND_PROTOCOL,
    KIND_SPEED,
    KIND_KEY,
    KIND_PGN,
    KIND_EDIT,
    KIND_SEARCH,
    FINDING_KINDS
} FindingKind;

const char *finding_kind_name(FindingKind kind);

/* A limit is a fault only at an extreme. Advice forfeits no game. */
typedef enum { SEVERITY_FAULT, SEVERITY_LIMIT, SEVERITY_ADVICE, SEVERITIES } Severity;

typedef enum {
    OF_MOVER = 1,     /* it may affect one colour only, here the side to move */
    OF_PLAYER = 2,    /* the same, for the side that made the move that it is named after */
    CIRCUMSTANCE = 4, /* it is named after a limit or a counter, not after the move */
    NAMES_MOVE = 8,   /* it is named after the feature of the move in question */
    BY_CAPTURER = 16  /* it may depend on the kind of piece that captured a rook */
} CauseFlag;

typedef enum {
    NOTHING_SHOWN,
    BACKENDS_DISAGREE,
    NOT_REPEATED,
    NEEDS_CONVERSATION,
    NEEDS_MANY_QUESTIONS,
    NEEDS_LUCK,
    NEEDS_EARLIER_QUESTION,
    MISLOADS_RIGHTS,
    MISLOADS_EN_PASSANT,
    MISLOADS_TURN,
    MISLOADS_POSITION,
    MISPLACES_START,
    PLAYS_NO_MOVE,
    PLAYS_FIRST_MOVE,
    PLAYS_LAST_MOVE,
    MISPLAYS_PLAIN_MOVES,
    RIGHT_WITH_KING_ELSEWHERE
} ExperimentResult;

/* The moves that it allows whatever becomes of the king. */
typedef enum {
    NO_TEST_MISSING,
    TESTS_NO_MOVE,
    TESTS_ONLY_KING_MOVES,
    TESTS_NO_EN_PASSANT,
    TESTS_NO_CASTLING
} MissingTest;

typedef enum {
    NO_LIMIT,
    LIMIT_LINE,
    LIMIT_PLIES,
    LIMIT_FEN,
    LIMIT_CLOCK,
    LIMIT_MOVE_NUMBER,
    LIMIT_PIECES,
    LIMIT_MOVES
} LimitKind;

typedef struct {
    LimitKind kind;
    unsigned greatest;    /* that works; for a line, in plies */
    size_t bytes;         /* LIMIT_LINE */
    arb_piece_type piece; /* LIMIT_PIECES */
    bool is_usual;        /* ordinary games go beyond it */
} Limit;

enum { HARM_SIZE = 112 };

/* What further questions showed. {0} is nothing. */
typedef struct {
    ExperimentResult result;
    Law law;           /* that of the cause which the result overrules */
    arb_square refuge; /* RIGHT_WITH_KING_ELSEWHERE: where */
    bool has_measured; /* so a limit that is not in `limit` was not confirmed */
    bool only_this_color, only_this_capturer;
    bool only_the_right; /* without its castling rights, the witness is played rightly */
    MissingTest missing_test;
    Limit limit;
    char harm[HARM_SIZE]; /* what comes of an invalid FEN that it accepts */
} Shown;

enum { CAUSE_ID_SIZE = 112 };

typedef struct {
    char id[CAUSE_ID_SIZE];
    FindingKind kind;
    Law law;
    Severity severity;
    unsigned flags; /* by CauseFlag */
    char summary[160];
    char detail[200];
    arb_color color;      /* with OF_MOVER or OF_PLAYER */
    arb_piece_type piece; /* the attacker, promoted piece or capturer that it depends on, if any */
    Feature feature;      /* of the move in question, or NO_FEATURE */
    Attempt attempt;
    Ruling ruling;
    unsigned greatest; /* of a limit that was measured; else 0 */
} Cause;

/* From the mismatch alone: enough to sort failing cases before they are shrunk. */
Cause apparent_cause(const Session *session, const Question *question, const Mismatch *mismatch);

/* For a shrunk witness, in which whatever is left is there because the fault needs it. */
Cause settled_cause(const Session *session, const Question *question, const Mismatch *mismatch);

/* The same, with the results of experiments. */
Cause shown_cause(const Session *session, const FailingCase *failing, Shown shown);

/* Of each answer's failing cases from `first` on, keeps one of each apparent cause. */
void keep_distinct_causes(const Session *session, FailingCaseList *list, size_t first);

#endif
