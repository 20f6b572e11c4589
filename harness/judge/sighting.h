/* A sighting: one flaw, with the question that showed it. It owns its case. */
#ifndef HARNESS_JUDGE_SIGHTING_H
#define HARNESS_JUDGE_SIGHTING_H

#include "harness/judge/interview.h"
#include "harness/support/random.h"

typedef struct {
    Question question;
    Flaw flaw;
    arb_position previous;      /* what the subject had been asked about just before */
    const arb_backend *backend; /* which of ours it was, if any */
} Sighting;

typedef struct {
    Sighting *items;
    size_t count, capacity;
} SightingList;

void sighting_copy(Sighting *copy, const Sighting *sighting);
void sighting_list_clear(SightingList *list);
void sighting_list_free(SightingList *list);

/* Adds the flaws of the last judgement, one of each cause. */
void collect(const Session *session, const Question *question, SightingList *list);

/* The last judgement, of a count, has a flaw. Follows it down to where it starts, and leaves that
 * question in `question` and its judgement in the session. False if a convention or mere
 * slowness explains it. */
bool narrow(Session *session, Question *question, Random *random);

/* How much to ask at the end of a case. */
typedef struct {
    unsigned depth; /* 0: the deepest count that stays near `budget` nodes */
    uint64_t budget;
    unsigned topics; /* bits by Topic: asked for certain; the others now and then */
    bool continues;  /* the last case examined was an earlier ply of this one */
    bool all_paths;  /* the subject stands for every bitboard path */
    Random random;
} Plan;

/* Returns the topics whose answers were compared, as bits. */
unsigned examine(Session *session, const Case *test_case, Plan *plan, SightingList *list);

/* Holds one of our backends to the other, at every position to `depth`, on the moves and on the
 * whole state after each. Returns the nodes, or false with the sightings added. */
bool lockstep(Session *session, const Case *test_case, unsigned depth, uint64_t *nodes,
              SightingList *list);

/* Asks for one count, or walks the tree for a subject that only lists moves. True if it agreed. */
bool examine_count(Session *session, const Case *test_case, unsigned depth, uint64_t nodes,
                   Plan *plan, SightingList *list);

/* A move or FEN, legal or not, worth offering at the end of `test_case`. False if there is none. */
bool pick_offer(const Session *session, Question *question, Random *random);

/* Makes the sighting as small as it can be while it shows the same flaw. */
void shrink(Session *session, Sighting *sighting);

/* The promotions of one pawn move go wrong together, and the first speaks for them. */
const Flaw *leading_flaw(const Judgement *judgement, const Flaw *flaw);

/* The flaw of the last judgement that is of the same kind and focus, or NULL. */
const Flaw *same_flaw(const Judgement *judgement, const Flaw *flaw);

#endif
