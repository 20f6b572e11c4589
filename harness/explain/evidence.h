/* What the rows of causes.def look at: the facts of one mismatch, and tests on them. It borrows the
 * question and the mismatch, and its scene points into itself. */
#ifndef HARNESS_EXPLAIN_EVIDENCE_H
#define HARNESS_EXPLAIN_EVIDENCE_H

#include "harness/explain/cause.h"
#include "harness/questions/position.h"
#include "harness/rules/history.h"

typedef enum {
    TESTED = 1 << 0,     /* an experiment has decided */
    WRONG_MOVE = 1 << 1, /* listed, left out, accepted or refused; or inferred from a total */
    UNREADABLE_MOVE = 1 << 2,
    DUPLICATE_MOVE = 1 << 3,
    MISSPELT_MOVE = 1 << 4,
    BARE_TOTAL = 1 << 5, /* at depth 1, and no move fits the difference */
    DEEP_TOTAL = 1 << 6,
    WRONG_FIELD = 1 << 7,
    WRONG_SAN = 1 << 8,
    MISSED_STATUS = 1 << 9,
    FALSE_STATUS = 1 << 10,
    OFFERED_FEN = 1 << 11,
    IMPOSSIBLE_INPUT = 1 << 12,
    AMBIGUOUS_INPUT = 1 << 13,
    FAILURE = 1 << 14,
    OFFERED_TEXT = 1 << 29, /* a move in another spelling, or a miswritten one */
    ABOUT_MOVES = WRONG_MOVE | UNREADABLE_MOVE | DUPLICATE_MOVE | BARE_TOTAL,
    CIRCUMSTANTIAL = WRONG_MOVE | BARE_TOTAL | DEEP_TOTAL | FAILURE,
    MEASURABLE = ABOUT_MOVES | DEEP_TOTAL | FAILURE | WRONG_FIELD
} Symptom;

typedef struct {
    const Session *session;
    const Question *question;
    const Case *test_case;
    const Mismatch *mismatch;
    Shown shown;
    bool is_shrunk;
    bool is_minimal;       /* and its start position was shrunk too, so that all of it is needed */
    arb_position position; /* at the end of the case */
    Scene scene;

    Symptom symptom;
    FindingKind kind;
    const char *heading;   /* follows the kind in every id: "deep", or how it failed */
    const char *direction; /* "missing", "extra", "accepts" */
    const char *does;      /* "misses moves" */
    const char *hint;      /* the detail, where a row has none */

    Attempt attempt; /* the move in question */
    Ruling ruling;
    Feature feature;      /* that move's, or NO_FEATURE */
    Feature named;        /* the feature to name the cause after, or NO_FEATURE */
    arb_piece_type piece; /* narrows that feature down */
    const char *variant;  /* the same, where no piece does */
    const char *company;  /* other pieces that the witness needs: "with-own-piece" */
    char bystander[48];   /* a sentence about one of them */
    RightLoss loss;
    bool misplays; /* the first move of the witness is what goes wrong */

    PlayKind play; /* of the move to name the cause after, or NO_PLAY */
    arb_color player;
    FenField field;
    char expected[96], actual[96]; /* of that field, or of a SAN */
    Status status;
    Recurrence recurrence; /* where the status is a repetition */
    struct {
        FenDefect defect;
        const char *id, *words, *sample; /* of that defect, or of a spelling */
        const char *variant;
        bool is_beyond_promise; /* the subject validates only the syntax of a FEN */
    } input;
} Evidence;

/* evidence.c: fills in all from `position` on. */
void gather_evidence(Evidence *e);

/* evidence_moves.c: what the evidence has of a move in question, or of the moves before it. */
void consider_move(Evidence *e, Attempt attempt);
void consider_first_move(Evidence *e);

/* evidence_total.c: the likeliest move behind a wrong total at depth 1. */
void consider_total(Evidence *e);

/* tests.c */
uint64_t legal_count(const Evidence *e);
bool needs_repetition(const Evidence *e);
bool has_many_moves(const Evidence *e);
unsigned count_pins(const arb_position *position);
bool is_crowded(const arb_position *position, arb_square square);
bool has_promoted_crowd(const Evidence *e);
bool has_little_material(const Evidence *e);
bool is_pruned_underpromotion(const Evidence *e);
bool has_too_many(const Evidence *e);
bool keeps_en_passant_open(const Evidence *e);
bool looks_like_en_passant(const Evidence *e);
bool looks_like_castling(const Evidence *e);
PlayKind special_bystander(const Evidence *e);
unsigned color_scope(const Evidence *e);
bool differs_only_in(const Evidence *e, const char *letters);
bool crosses_the_edge(const Evidence *e);
bool seems_pinned(const Evidence *e);
bool has_pinned_rival(const Evidence *e);
bool is_about_mate(const Evidence *e);
bool is_about_the_clock(const Evidence *e);

/* A row of causes.def, for one piece of evidence. */
typedef struct {
    const char *id;
    Law law;
    Severity severity;
    unsigned flags;
    const char *summary, *detail;
} CauseRow;

/* wording.c */
Cause word_cause(const Evidence *e, const CauseRow *row);

#endif
