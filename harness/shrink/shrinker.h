/* What the passes share: a candidate is built, and kept if it still fails. */
#ifndef HARNESS_SHRINK_SHRINKER_H
#define HARNESS_SHRINK_SHRINKER_H

#include "harness/rules/ruling.h"
#include "harness/shrink/shrink.h"

typedef struct {
    const ShrinkGoal *goal;
    Question *best;
    Question candidate;
    bool is_ordinary;
} Shrinker;

/* Starts a candidate from `start`, with no moves. */
Case *new_candidate(Shrinker *shrinker, const arb_position *start);

/* The candidate's moves must be legal. True if it was kept. */
bool try_candidate(Shrinker *shrinker);

/* The best case from another start. A move that is no longer possible becomes a waiting move. */
bool try_start(Shrinker *shrinker, const arb_position *start);

bool is_spent(const Shrinker *shrinker);

/* The passes. Each returns whether the case got smaller. */
bool pass_simplify_text(Shrinker *shrinker);
bool pass_start_later(Shrinker *shrinker);
bool pass_end_sooner(Shrinker *shrinker);
bool pass_leave_out_moves(Shrinker *shrinker);
bool pass_lower_counters(Shrinker *shrinker);
bool pass_remove_pieces(Shrinker *shrinker);
bool pass_drop_fields(Shrinker *shrinker);
bool pass_remove_pairs(Shrinker *shrinker);
bool pass_weaken_queens(Shrinker *shrinker);
bool pass_move_kings_away(Shrinker *shrinker);

#endif
