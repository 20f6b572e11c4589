/* Judging one step from what the engine said. This starts no process and reads no clock. */
#ifndef HARNESS_REFEREE_OBJECTION_H
#define HARNESS_REFEREE_OBJECTION_H

#include "harness/referee/info.h"
#include "harness/rules/laws.h"
#include "harness/subjects/search.h"

#include <arbiter/game.h>

typedef enum {
#define OBJECTION(name, ...) OBJECT_##name,
#include "harness/referee/objections.def"
#undef OBJECTION
    OBJECTION_KINDS
} ObjectionKind;

typedef enum { FORFEITS, REPEATS, TIMED, TWIN } Standard;

typedef struct {
    const char *id;
    Law law;
    Standard standard;
    const char *summary;
} ObjectionRow;

const ObjectionRow *objection_row(ObjectionKind kind);

/* The two strings that it points at are static, and may be NULL. */
typedef struct {
    ObjectionKind kind;
    const char *variety; /* tells causes of one kind apart, and ends the id: "fifty-moves" */
    const char *words;   /* the variety as it ends the summary: "the fifty-move rule" */
    Law law;             /* in place of the row's */
    bool is_stale;       /* the move is that of the search before */
    char actual[48];     /* the move, or how the process failed */
    char detail[512];
} Objection;

/* What is known of the engine and its process when the step is taken. */
typedef struct {
    bool is_xboard;
    CastlingStyle castling; /* the convention that it is held to */
    bool is_fresh;          /* it has not searched since it started or since `ucinewgame` */
    bool is_tuned;    /* an option is set that may change its choices, such as a skill level */
    bool takes_leads; /* objections that count only if they show again with fresh tables */
    bool obeys_nodes, gives_scores;
    char last_best[32]; /* of this process */
    double lag;         /* the seconds that this machine may add to any answer */
} Setting;

/* At most one objection of each kind. */
typedef struct {
    Objection objections[OBJECTION_KINDS];
    size_t count;
    arb_move best; /* ARB_NO_MOVE unless it is legal */
    Info last;     /* the last line with a score for the best PV; it points into the outcome */
} Assessment;

void judge_step(const Step *step, const Outcome *outcome, const Setting *setting,
                Assessment *assessment);

/* NULL if there is none of that kind. */
const Objection *assessment_find(const Assessment *assessment, ObjectionKind kind);

/* The first objection that forfeits a game, or NULL. */
const Objection *assessment_forfeit(const Assessment *assessment);

/* Whether the game is over. An xboard engine may also hold that it has claimed the draw. */
bool may_stay_silent(const arb_game *game, bool is_xboard);

/* How long a search by the clock may take before it is late; 0 for any other search. */
double seconds_allowed(const Step *step, double lag);

/* The score in centipawns, with a mate as a great many. */
long long centipawns_of(const Info *info);

enum { DECISIVE_SCORE = 250 };

#endif
