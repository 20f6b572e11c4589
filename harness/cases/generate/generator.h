/* Cases from a seed. The first ones are chosen, among many candidates, for the cells of rule
 * coverage that they add; the rest are independent, so that many threads can make them. */
#ifndef HARNESS_CASES_GENERATE_GENERATOR_H
#define HARNESS_CASES_GENERATE_GENERATOR_H

#include "harness/rules/situations.h"

/* The default is nearly three times the longest game on record, and its moves still fit in the 8 kB
 * that some engines allow a line. */
enum { DEFAULT_LONGEST_GAME = 1500, LONGEST_GAME = 4500 };

/* What the subject can be given and asked. */
typedef struct {
    bool loads_fen;
    bool prefers_games; /* its FEN loader is in doubt */
    bool plays_moves;
    bool chess960;
    bool only_chess960;
    bool looks_ahead; /* an answer depends on the positions after the moves */
    bool statuses;
    bool san;
    size_t longest_game; /* in plies */
} Reach;

bool reach_meets(const Reach *reach, Need need);

/* Always an ordinary case. */
typedef struct {
    Case test_case;
    size_t first_ply; /* ask from here to the end */
    Theme theme;
} Generated;

typedef struct Generator Generator;

Generator *generator_new(uint64_t seed, const Reach *reach);
void generator_free(Generator *generator);

/* The next chosen case; false once those are over. */
bool generate_guided(Generator *generator, Generated *generated);

/* Depends on the seed and `index` alone. */
void generate_free(const Generator *generator, uint64_t index, Generated *generated);

#endif
