#include "harness/cases/generate/shortlist.h"

#include "harness/support/memory.h"

#include <stdlib.h>

enum {
    PATIENCE = 64,          /* fruitless aims at a situation that halve its share of them */
    PLIES_OF_A_CASE = 1000, /* cost the subject about as much as the rest of a case */
    COST_OF_A_MARATHON = 2  /* in other builds */
};

typedef struct {
    Generated generated;
    GroupList groups;
    uint64_t valued_in; /* the round */
} Candidate;

struct Shortlist {
    Reach reach;
    Random random;
    Novelty *novelty;
    uint64_t round;
    struct {
        uint64_t worth;
        unsigned misses; /* since its worth last changed */
    } targets[FIRST_ASKED_SITUATION];
    size_t room;
    Candidate *candidates;
    uint64_t *worths; /* as last valued; 0 for a free place */
};

Shortlist *shortlist_new(uint64_t seed, const Reach *reach, Novelty *novelty, size_t room) {
    Shortlist *shortlist = allocate(1, sizeof *shortlist);
    *shortlist = (Shortlist){.reach = *reach,
                             .random = random_stream(seed, UINT64_MAX),
                             .novelty = novelty,
                             .room = room,
                             .candidates = allocate(room, sizeof *shortlist->candidates),
                             .worths = allocate(room, sizeof *shortlist->worths)};
    return shortlist;
}

void shortlist_free(Shortlist *shortlist) {
    for (size_t place = 0; place < shortlist->room; place++)
        case_free(&shortlist->candidates[place].generated.test_case);
    free(shortlist->candidates);
    free(shortlist->worths);
    free(shortlist);
}

/* Fills in running sums of each situation's share of the builds, and returns the last. */
static uint64_t share_out(Shortlist *shortlist, bool only_unseen, uint64_t sums[]) {
    uint64_t total = 0;
    for (int id = 0; id < FIRST_ASKED_SITUATION; id++) {
        const uint64_t worth = novelty_best_worth(shortlist->novelty, (SituationId)id);
        if (worth != shortlist->targets[id].worth)
            shortlist->targets[id].misses = 0;
        shortlist->targets[id].worth = worth;
        const bool is_marathon = situation_at((SituationId)id)->theme == THEME_MARATHON;
        if (!only_unseen || novelty_unseen(shortlist->novelty, (SituationId)id) > 0)
            total += worth / (1 + shortlist->targets[id].misses / PATIENCE) /
                     (is_marathon ? COST_OF_A_MARATHON : 1);
        sums[id] = total;
    }
    return total;
}

static void value(Shortlist *shortlist, size_t place) {
    Candidate *candidate = &shortlist->candidates[place];
    shortlist->worths[place] = 1 + novelty_worth(shortlist->novelty, &candidate->groups) /
                                       (PLIES_OF_A_CASE + candidate->generated.test_case.length);
    candidate->valued_in = shortlist->round;
}

static void replace_worst(Shortlist *shortlist, Theme theme) {
    size_t worst = 0;
    for (size_t place = 1; place < shortlist->room; place++)
        worst = shortlist->worths[place] < shortlist->worths[worst] ? place : worst;
    Candidate *candidate = &shortlist->candidates[worst];
    generate_theme(theme, &shortlist->random, &shortlist->reach, &candidate->generated);
    novelty_list_groups(shortlist->novelty, &candidate->generated.test_case, &candidate->groups);
    if (!reach_is_asked(&shortlist->reach, &candidate->generated.test_case))
        candidate->groups.count = 0;
    value(shortlist, worst);
}

/* A worth never grows, so only the one that seems best has to be brought up to date. */
static size_t find_best(Shortlist *shortlist) {
    for (;;) {
        size_t best = 0;
        for (size_t place = 1; place < shortlist->room; place++)
            best = shortlist->worths[place] > shortlist->worths[best] ? place : best;
        if (shortlist->candidates[best].valued_in == shortlist->round)
            return best;
        value(shortlist, best);
    }
}

bool shortlist_take(Shortlist *shortlist, unsigned builds, bool only_unseen, Generated *generated) {
    uint64_t sums[FIRST_ASKED_SITUATION];
    const uint64_t total = share_out(shortlist, only_unseen, sums);
    if (total == 0)
        return false;
    shortlist->round++;
    for (unsigned i = 0; i < builds; i++) {
        const uint64_t ticket = random_next(&shortlist->random) % total;
        int target = 0;
        while (target + 1 < FIRST_ASKED_SITUATION && sums[target] <= ticket)
            target++;
        shortlist->targets[target].misses++;
        replace_worst(shortlist, situation_at((SituationId)target)->theme);
    }
    const size_t best = find_best(shortlist);
    Candidate *chosen = &shortlist->candidates[best];
    novelty_note(shortlist->novelty, &chosen->groups);
    shortlist->worths[best] = 0;
    const Generated spare = *generated;
    *generated = chosen->generated;
    chosen->generated = spare;
    return true;
}
