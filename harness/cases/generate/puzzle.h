/* Puzzles for an engine that can only search: a case is rearranged around one move, legal or not,
 * until the move that the engine picks shows whether it has that one. */
#ifndef HARNESS_CASES_GENERATE_PUZZLE_H
#define HARNESS_CASES_GENERATE_PUZZLE_H

#include "harness/rules/case.h"
#include "harness/rules/ruling.h"
#include "harness/support/random.h"

typedef enum {
    PUZZLE_ONLY_MOVE, /* the move is legal, and no other is */
    PUZZLE_MATE,      /* the move mates, or would if it were legal, and no other does */
    PUZZLE_BAIT       /* the move is illegal and would win a piece; the legal ones are few */
} PuzzleKind;

enum { LONGEST_PUZZLE = 12 }; /* plies */

/* Adds, moves and removes pieces at the start of the case. A piece that is moved takes its moves
 * along. The rights and en passant square stay, and so does the reason why `attempt` is legal or
 * illegal at its end. Returns whether the aim was reached; if not, the case is still an ordinary
 * one, and as near to it as was found. */
bool puzzle_arrange(PuzzleKind kind, Attempt attempt, Case *test_case, Random *random);

enum { MOST_TWINS = 3 };

/* Both are for a case or position whose only mate in one is `mate`, and return how many positions
 * they made. A twin is as easy, but its only mate is another move. */
size_t puzzle_twins(const arb_position *position, arb_move mate, arb_position twins[MOST_TWINS]);

/* A variation is the start of the case with one more pawn, which changes nothing about the mate. */
size_t puzzle_variations(const Case *test_case, arb_move mate, arb_position variations[MOST_TWINS]);

#endif
