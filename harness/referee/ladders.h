/* Ladders: searches that differ in one measure, such as the length of the game, from an ordinary
 * value up to the greatest that a game can have. */
#ifndef HARNESS_REFEREE_LADDERS_H
#define HARNESS_REFEREE_LADDERS_H

#include "harness/referee/summary.h"
#include "harness/rules/case.h"

typedef struct Ladder Ladder;

struct Ladder {
    const char *id;
    SafeMeasure measure;
    unsigned least, usual; /* failing at or below `usual` is a fault, not a limit */
    unsigned greatest;     /* 0 for the length of the long game */
    unsigned variants;     /* searches on each rung */
    arb_piece_type piece;
    /* `game` comes in as the long game, or empty if the ladder has no use for that. */
    void (*make)(const Ladder *ladder, unsigned value, unsigned variant, Case *game);
    const char *before, *after; /* the summary of a limit, around the value */
};

/* NULL after the last. */
const Ladder *ladder_at(size_t index);

/* The rung that a game would be on. */
unsigned ladder_measure(const Ladder *ladder, const Case *game);

#endif
