/* Rows with no header and no opcodes: which cells are depths, counts and labels. The answer is the
 * layout under which the numbers of the file's first rows come closest to their true counts. */
#ifndef HARNESS_CASES_SUITE_COLUMNS_H
#define HARNESS_CASES_SUITE_COLUMNS_H

#include "harness/cases/suite_text.h"

#include <arbiter/input.h>

enum { MAX_COLUMNS = 128, DEEPEST_PUBLISHED = 15 };

/* It points into the line, and into its own copy of it. Ends with row_free. */
typedef struct {
    char *fen;        /* the position and all after it, with spaces between the FEN's fields */
    const char *rest; /* in `fen`, after the position; NULL if that is invalid */
    arb_position position;
    arb_error dropped, error; /* as arb_fen_read_leniently gives them */
    bool is_inferred;         /* as Chess960 */
    bool has_one_counter;
    char delimiter;
    Span cells[MAX_COLUMNS];
    size_t count, before; /* the first `before` cells are the numbers before the position */
} Row;

/* `label` is what stands before the position at `text`. */
void row_split(Row *row, Span label, const char *text, bool chess960);
void row_free(Row *row);

/* Whether the position is followed by cells, rather than by EPD operations. */
bool row_is_bare(const Row *row);

/* Where two fit equally well, the earlier wins. */
typedef enum {
    SHAPE_UNKNOWN,      /* not yet looked at */
    SHAPE_NONE,         /* nothing fits */
    SHAPE_SERIES,       /* FEN,20,400 */
    SHAPE_JOINED_PAIRS, /* FEN;1 20;2 400 */
    SHAPE_PAIRS,        /* FEN,1,20,2,400 */
    SHAPE_ONE_PAIR,     /* FEN,2,400,0.01 and 400,2,FEN */
    SHAPE_LABELS
} Shape;

typedef struct {
    Shape shape;
    size_t labels;                 /* cells between the position and a series or pairs */
    unsigned first_depth;          /* of a series */
    size_t depth_cell, nodes_cell; /* of one pair */
} Layout;

/* Looks at `first` and the rows that follow it in `input`, without consuming them. */
Layout layout_infer(const Row *first, arb_input *input, bool chess960);

typedef struct {
    unsigned depth;
    Span number;
} CountCell;

/* The row's counts under a layout, and how many; -1 if a depth is none. */
int layout_counts(const Layout *layout, const Row *row, CountCell counts[MAX_COLUMNS]);

#endif
