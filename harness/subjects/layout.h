/* How an engine lays out a perft answer: learnt from a few samples, then used to read the rest.
 * Learning looks for the numbers nearest to the true counts, so the engine need not be right. */
#ifndef HARNESS_SUBJECTS_LAYOUT_H
#define HARNESS_SUBJECTS_LAYOUT_H

#include "harness/subjects/subject.h"
#include "harness/subjects/tokens.h"

typedef struct {
    bool has_rows;      /* a line for each first move */
    int move_column;    /* in tokens */
    int count_offset;   /* from the move to its count */
    bool short_moves;   /* rows may be in SAN */
    uint64_t total_key; /* stands for the words around the total; 0 if there is no total */
    bool every_depth;   /* a total for each depth up to the one asked */
    bool spaced_digits;
} Layout;

typedef struct {
    unsigned depth;
    uint64_t nodes; /* the true count */
    size_t moves;   /* the true number of first moves */
    bool answered;
    Text output; /* every line ends with a newline */
} Sample;

/* False if the answered samples hold no counts. `scratch` is overwritten. */
bool layout_learn(const Sample samples[], size_t count, Layout *layout, Answer *scratch);

/* One answer, while it is read into `answer`. */
typedef struct {
    const Layout *layout;
    unsigned depth;
    Answer *answer;
    unsigned totals;  /* how many were seen */
    bool rows_closed; /* a total has followed them */
    bool overflowed;  /* more rows than an answer holds */
} Reading;

Reading reading_begin(const Layout *layout, unsigned depth, Answer *answer);

/* Whether the line was a row or a total. */
bool reading_take(Reading *reading, const char *line);

/* Whether the total for the depth that was asked has been seen. */
bool reading_has_total(const Reading *reading);

/* Sets `divided`, and `total` if the engine gave none. */
void reading_end(Reading *reading);

/* All of the above, for a whole sample. */
Reading reading_of(const Layout *layout, const Sample *sample, Answer *answer);

#endif
