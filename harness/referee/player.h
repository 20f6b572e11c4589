/* The engine at the referee's board: it takes steps, each is judged, and the dialogue of the
 * running process is kept, so that whatever goes wrong can be played again. */
#ifndef HARNESS_REFEREE_PLAYER_H
#define HARNESS_REFEREE_PLAYER_H

#include "harness/referee/dialogue.h"
#include "harness/referee/objection.h"

#include <stdatomic.h>

/* Which limits it keeps to. */
typedef struct {
    bool obeys_depth, obeys_nodes, obeys_movetime;
    bool gives_scores, takes_small_table;
    bool obeys_stop, ignores_stop; /* neither until it is seen */
    char plain[32];                /* the limit of an ordinary search: "depth 5" */
} Habits;

typedef enum {
    PACE_GLANCE,  /* to see whether anything comes at all, whatever the clock says */
    PACE_HURRIED, /* to shrink a hang, which is confirmed afterwards */
    PACE_USUAL,
    PACE_PATIENT /* the subject's whole timeout */
} Pace;

/* Made by player_init. It borrows the subject. */
typedef struct {
    Subject *subject;
    const atomic_bool *is_called_off; /* may be NULL */
    Habits habits;
    Pace pace;
    double slowdown; /* how many times longer work takes than on an idle machine */
    double load;     /* the same when it was last gauged, for searches without a clock */
    Dialogue said;   /* up to the last step, even if that ended the process */
    Outcome outcome; /* of the last step, as is the assessment */
    Assessment assessment;
    Setting setting;
    bool is_gone;      /* the last step ended the process */
    bool has_searched; /* in this process */
    bool cannot_start;
    bool takes_leads; /* as in Setting; a replay turns it off */
    uint64_t searches;
} Player;

void player_init(Player *player, Subject *subject);
void player_free(Player *player);

/* The next step meets a fresh process. */
void player_restart(Player *player);

/* False if it could not be put to the engine. */
bool player_take(Player *player, const Step *step);

/* Plays the dialogue in a fresh process up to the first step that draws an objection like
 * `like`, and gives that objection; NULL if no step does. */
const Objection *player_replay(Player *player, const Dialogue *dialogue, const Objection *like);

/* How many times longer work takes now than on an idle machine, from a few hundredths of a second
 * of it. */
double gauge_slowdown(void);

/* Whether the deadline (0 is none) has passed, or nothing more can be asked. */
bool player_must_stop(const Player *player, double deadline);

/* Whether two objections are of one kind and, where that tells causes apart, of one variety. */
bool objections_are_alike(const Objection *a, const Objection *b);

#endif
