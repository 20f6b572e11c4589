#include "harness/cases/generate/guide.h"

#include "harness/cases/generate/primer.h"
#include "harness/cases/generate/shortlist.h"
#include "harness/support/memory.h"

#include <stdlib.h>

enum {
    GUIDED_CASES = 1400,
    LAST_CHANCES = 600, /* further cases, only for cells that are still unseen */
    BUILDS_A_CASE = 4,
    BUILDS_A_LAST_CHANCE = 24,
    SHORTLIST_ROOM = 128
};

struct Guide {
    uint64_t seed;
    Reach reach;
    Primer primer;
    Novelty *novelty; /* these two are NULL until the primer is used up */
    Shortlist *shortlist;
    unsigned count;
};

Guide *guide_new(uint64_t seed, const Reach *reach) {
    Guide *guide = allocate(1, sizeof *guide);
    *guide = (Guide){.seed = seed, .reach = *reach, .primer = primer_start()};
    return guide;
}

void guide_free(Guide *guide) {
    if (guide->shortlist)
        shortlist_free(guide->shortlist);
    free(guide->novelty);
    free(guide);
}

/* Most runs that find a fault never get so far, so the primer's cases are noted only now. */
static void start_shortlist(Guide *guide, Generated *scratch) {
    guide->novelty = novelty_new(&guide->reach);
    for (Primer again = primer_start(); primer_next(&again, &guide->reach, scratch);) {
        GroupList groups;
        novelty_list_groups(guide->novelty, &scratch->test_case, &groups);
        novelty_note(guide->novelty, &groups);
    }
    guide->shortlist = shortlist_new(guide->seed, &guide->reach, guide->novelty, SHORTLIST_ROOM);
}

static bool choose(Guide *guide, Generated *generated) {
    if (!guide->reach.loads_fen || guide->count == GUIDED_CASES + LAST_CHANCES)
        return false;
    const bool is_late = ++guide->count > GUIDED_CASES;
    if (primer_next(&guide->primer, &guide->reach, generated))
        return true;
    if (!guide->shortlist)
        start_shortlist(guide, generated);
    return shortlist_take(guide->shortlist, is_late ? BUILDS_A_LAST_CHANCE : BUILDS_A_CASE, is_late,
                          generated);
}

/* A special move is met before it is played too: there the subject writes it and reads it, and a
 * count takes it back. */
bool guide_next(Guide *guide, Generated *generated) {
    if (!choose(guide, generated))
        return false;
    const Case *test_case = &generated->test_case;
    if (test_case->length > 0)
        generated->first_ply -= arb_kind_of(test_case->moves[test_case->length - 1]) != ARB_NORMAL;
    return true;
}
