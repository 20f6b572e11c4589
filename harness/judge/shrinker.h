/* The inside of shrink(): a candidate is built, and kept if it still shows the flaw. */
#ifndef HARNESS_JUDGE_SHRINKER_H
#define HARNESS_JUDGE_SHRINKER_H

#include "harness/judge/sighting.h"

typedef struct {
    Session *session;
    Sighting *best;
    Question candidate;
    bool is_ordinary; /* once the witness is, it stays so */
    bool is_settled;  /* another flaw may stand in if its settled cause is the same */
    uint64_t last_question;
    Random random;
} Shrinker;

/* Starts a candidate from `start`, with no moves. */
Case *new_candidate(Shrinker *shrinker, const arb_position *start);

/* Asks about the candidate, whose moves must be legal, and keeps it if the flaw shows. */
bool try_candidate(Shrinker *shrinker);

/* The best case from another start. A move that is no longer possible becomes a waiting move. */
bool try_start(Shrinker *shrinker, const arb_position *start);

bool is_spent(const Shrinker *shrinker);

/* Each returns whether the witness got smaller. */
bool shrink_moves(Shrinker *shrinker);
bool shrink_position(Shrinker *shrinker);
bool shrink_position_thoroughly(Shrinker *shrinker);

#endif
