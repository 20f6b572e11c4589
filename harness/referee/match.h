/* One run of the referee, as its parts share it. They look for sightings, which are then
 * confirmed, shrunk and explained. */
#ifndef HARNESS_REFEREE_MATCH_H
#define HARNESS_REFEREE_MATCH_H

#include "harness/referee/circumstances.h"
#include "harness/referee/player.h"
#include "harness/referee/referee.h"

enum { MOST_SILENCES = 4 };

#define SHORT_CLOCK "wtime 100 btime 100"

/* An objection to the last step of a dialogue. */
typedef struct {
    Dialogue dialogue;
    Objection objection;
    Circumstances circumstances;
    bool is_settled;  /* it has been looked into */
    bool repeats;     /* in a fresh process */
    bool is_reported; /* and its dialogue is now the finding's */
} Incident;

typedef struct {
    const RefereePlan *plan;
    SearchReport *report;
    Player player;
    Incident *incidents;
    size_t incident_count, incident_capacity;
    double deadline;   /* of what it is doing now */
    double give_up_at; /* for confirming and shrinking */
    unsigned silences; /* each costs a wait, so only a few are borne */
} Match;

/* Takes a step and keeps what is new among the objections. False if it could not be put. */
bool match_take(Match *match, const Step *step);

/* Keeps what is new among the objections to the player's last step. */
void match_note(Match *match);

bool match_is_over(const Match *match);

/* Sets `give_up_at`. */
void match_begin_grace(Match *match);

/* Finds out which limits the engine keeps to. False if it has no search. */
bool meet_search(Match *match);

void use_small_table(Match *match);

/* The probes and the ladders or, with `swapped`, the probes' twins for the other colour. */
void put_probes(Match *match, bool swapped);
void put_options_at_bounds(Match *match);
void play_games(Match *match);

/* Finds the greatest game, line, army, move list and move number that work. With `beyond`, only
 * those in which that step is extreme; true if it lies beyond one that was found. */
bool climb_ladders(Match *match, const Step *beyond);

/* Confirms, shrinks and reports the incidents. */
void settle_incidents(Match *match);

/* Makes the incident's dialogue small, in a bounded number of tries. False if the objection
 * does not show again. */
bool shrink_incident(Match *match, Incident *incident);

/* Whether a shrunk incident passes the further test that its kind calls for. */
bool confirm_incident(Player *player, Incident *incident);

void report_incident(Match *match, const Incident *incident);

/* Adds a finding with this dialogue as its witness; NULL if one has that id. It takes over
 * `id`, `summary` and `detail`. */
Finding *match_report(Match *match, const Dialogue *dialogue, const Objection *objection, char *id,
                      char *summary, char *detail);

#endif
