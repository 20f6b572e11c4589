/* Making a case longer, with legal moves. */
#ifndef HARNESS_CASES_GENERATE_PLAYOUT_H
#define HARNESS_CASES_GENERATE_PLAYOUT_H

#include "harness/rules/case.h"
#include "harness/support/random.h"

/* How many times likelier than a plain move each kind is; 0 is no likelier. */
typedef struct {
    int special; /* castling, en passant, promotion, and a double step beside an enemy pawn */
    int capture;
    int check;
    int pawn;
    int develop;  /* leaving the back rank, between king and rook */
    int homing;   /* from or to a corner or a king's home square */
    bool thrifty; /* seldom gives up a castling right */
} Taste;

Taste taste_at_random(Random *random);

/* Stops early at mate, stalemate or the seventy-five move limit. */
void play_on(Case *test_case, Random *random, const Taste *taste, size_t plies);

/* A game that no draw rule ends: the clock is reset just in time. */
void play_slowly(Case *test_case, Random *random, size_t plies);

#endif
