/* Naming what lies behind a flaw. Nothing here asks the subject. */
#ifndef HARNESS_JUDGE_CAUSE_H
#define HARNESS_JUDGE_CAUSE_H

#include "harness/judge/interview.h"

enum { CAUSE_ID_SIZE = 112 };

typedef struct {
    char id[CAUSE_ID_SIZE];
    FindingKind kind;
    const char *article; /* NULL where no Law applies */
    char summary[160];
    char detail[200];
    bool by_color; /* a fault of this cause may affect one colour only, here `color` */
    arb_color color;
    bool is_circumstantial; /* named after a limit or a counter, not after the move */
    Feature feature;        /* of the move in question, or FEATURE_COUNT if there is none */
    Attempt attempt;
    Ruling ruling;
    arb_piece_type raider; /* what captured the rook whose right is kept */
} Cause;

/* From the flaw alone: enough to sort sightings before they are shrunk. */
Cause apparent_cause(const Session *session, const Question *question, const Flaw *flaw);

/* For a shrunk witness, in which whatever is left is there because the fault needs it. */
Cause settled_cause(const Session *session, const Question *question, const Flaw *flaw);

/* The rest is shared by the files that make up those two. */
typedef struct {
    const Session *session;
    const Question *question;
    const Flaw *flaw;
    bool is_settled;
    arb_position position; /* at the end of the case */
    Scene scene;

    Cause cause;
} Inquiry;

/* The id is the kind's name, then `name`. */
__attribute__((format(printf, 5, 6))) void name_cause(Cause *cause, FindingKind kind,
                                                      const char *article, const char *summary,
                                                      const char *name, ...);

void add_detail(Inquiry *inquiry, const char *detail);

void name_field(Inquiry *inquiry);
void name_san(Inquiry *inquiry);
void name_status(Inquiry *inquiry);
void name_offer(Inquiry *inquiry);
void name_failure(Inquiry *inquiry);
void name_move_cause(Inquiry *inquiry, FindingKind kind, const char *direction, Attempt attempt);

/* A wrong total at depth 1, from a subject that does not list its moves. */
void name_inferred_cause(Inquiry *inquiry);

/* A limit or a counter that the witness needs. False if there is none. */
bool name_circumstance(Inquiry *inquiry, FindingKind kind, const char *prefix, const char *does);

/* The first move of the witness, which the subject plays wrongly. False if that is not known. */
bool name_misplay(Inquiry *inquiry, FindingKind kind);

/* A special move that the witness needs, though another goes wrong. False if there is none. */
bool name_bystander(Inquiry *inquiry, FindingKind kind);

/* How many attempts have each feature, and the first of each. */
typedef struct {
    unsigned counts[FEATURE_COUNT];
    Attempt examples[FEATURE_COUNT];
    bool promotes;
} FeatureCensus;

void count_features(const Scene *scene, FeatureCensus *census);

/* Everyday features are in nearly every position, so they say nothing about a fault. */
bool is_telling(Feature feature);

/* Whether shrinking may replace moves by the FEN that they lead to. */
bool can_skip_ahead(const Session *session, const Case *test_case);

#endif
