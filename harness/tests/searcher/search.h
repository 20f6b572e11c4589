/* Alpha-beta search to one depth. The caller owns the Search and all that it points to. */
#ifndef SEARCHER_SEARCH_H
#define SEARCHER_SEARCH_H

#include <arbiter/arbiter.h>

#include <stdatomic.h>

enum { MAX_DEPTH = 48, MAX_PLY = 64, MATE = 30000, LEAST_MATE = MATE - MAX_PLY };

typedef struct {
    int length;
    arb_move moves[MAX_PLY + 1];
} Line;

typedef struct {
    arb_state root;
    arb_move_list root_moves;
    uint64_t *keys; /* of the game's positions, with room for MAX_PLY more after the root's */
    size_t root_index;
    uint16_t number;

    uint64_t node_limit;
    uint64_t budget_ms;
    _Atomic uint64_t started_ms;
    atomic_bool stopped;
    atomic_bool pondering;

    uint64_t nodes;
    bool cut_short;
    Line lines[MAX_PLY + 1]; /* the best from each ply on */
} Search;

uint64_t now_ms(void);

/* Whether a limit is reached or `stop` has come. */
bool search_must_end(const Search *search);

/* The root's score, with its line in lines[0]. Both are void if the search was cut short. */
int search_to_depth(Search *search, int depth);

#endif
