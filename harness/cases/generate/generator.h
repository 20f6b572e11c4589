/* Random cases, each built on a theme. */
#ifndef HARNESS_CASES_GENERATE_GENERATOR_H
#define HARNESS_CASES_GENERATE_GENERATOR_H

#include "harness/rules/situations.h"
#include "harness/support/random.h"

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
    bool looks_ahead;   /* an answer depends on the positions after the moves */
    bool only_searches; /* so it is not asked about wild positions */
    bool statuses;
    bool san;
    size_t longest_game; /* in plies */
} Reach;

bool reach_meets(const Reach *reach, Need need);
bool reach_is_asked(const Reach *reach, const Case *test_case);

/* Always an ordinary case. */
typedef struct {
    Case test_case;
    size_t first_ply; /* ask from here to the end */
    Theme theme;
} Generated;

void generate_theme(Theme theme, Random *random, const Reach *reach, Generated *generated);

typedef struct {
    uint64_t seed;
    Reach reach;
} Generator;

/* Depends on the seed and `index` alone, so that many threads can make them. */
void generate_free(const Generator *generator, uint64_t index, Generated *generated);

#endif
