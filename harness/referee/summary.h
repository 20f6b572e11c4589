/* What the referee did, and the extremes up to which it found a search safe: plain data for the
 * reports. */
#ifndef HARNESS_REFEREE_SUMMARY_H
#define HARNESS_REFEREE_SUMMARY_H

#include <stdint.h>

typedef enum {
    SAFE_PLIES,
    SAFE_BYTES,  /* in a line */
    SAFE_PIECES, /* of one kind and colour */
    SAFE_MOVES,  /* legal in one position */
    SAFE_MOVE_NUMBER,
    SAFE_MEASURES
} SafeMeasure;

/* {0} if no search was refereed. */
typedef struct {
    uint64_t searches, games;
    uint64_t probes, probes_put;
    uint64_t safe[SAFE_MEASURES]; /* the greatest value that worked; 0 if none is known */
} SearchSummary;

#endif
