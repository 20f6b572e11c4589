#include "harness/cases/suite_columns.h"

#include "harness/support/memory.h"

#include <arbiter/perft.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 32,
    MOST_LINES = 200,
    MOST_LABELS = 4,
    MOST_PAIR_CELLS = 8,
    ENOUGH_NODES = 3000
};

/* So many rows that fit no layout are no accident. */
enum { TELLING_ROWS = 3 };

static bool read_depth(Span cell, unsigned *depth) {
    uint64_t value;
    if (suite_read_count(cell, true, &value) || value > DEEPEST_PUBLISHED)
        return false;
    *depth = (unsigned)value;
    return true;
}

static bool split_pair(Span cell, CountCell *count) {
    const size_t digits = strspn(cell.text, DIGITS);
    const size_t start = digits + strspn(cell.text + digits, " :=");
    count->number = (Span){cell.text + start, cell.length - start};
    return start > digits && start < cell.length &&
           read_depth((Span){cell.text, digits}, &count->depth);
}

int layout_counts(const Layout *layout, const Row *row, CountCell counts[MAX_COLUMNS]) {
    const Span *cells = row->cells;
    if (layout->shape == SHAPE_ONE_PAIR) {
        if (layout->depth_cell >= row->count || layout->nodes_cell >= row->count ||
            !read_depth(cells[layout->depth_cell], &counts->depth))
            return -1;
        counts->number = cells[layout->nodes_cell];
        return 1;
    }
    const size_t first = row->before + layout->labels;
    size_t end = row->count; /* of the numbers; words may follow them */
    while (end > first &&
           (cells[end - 1].length == 0 || isalpha((unsigned char)*cells[end - 1].text)))
        end--;
    int count = 0;
    for (size_t i = first; i < end; i++) {
        if (cells[i].length == 0)
            continue;
        CountCell *next = &counts[count++];
        if (layout->shape == SHAPE_SERIES)
            *next = (CountCell){layout->first_depth + (unsigned)(i - first), cells[i]};
        else if (layout->shape == SHAPE_PAIRS && i + 1 < end && read_depth(cells[i], &next->depth))
            next->number = cells[++i];
        else if (layout->shape == SHAPE_PAIRS || !split_pair(cells[i], next))
            return -1;
    }
    return count;
}

/* A position's counts: exact while they are small, then carried on at the same rate. */
typedef struct {
    double nodes[DEEPEST_PUBLISHED + 1];
    unsigned exact_depth;
} Estimate;

static Estimate estimate_counts(const arb_position *position) {
    Estimate estimate = {{1}, 0};
    double *nodes = estimate.nodes;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), position);
    for (unsigned depth = 1; depth <= DEEPEST_PUBLISHED; depth++) {
        const unsigned last = estimate.exact_depth;
        if (last < 2 || nodes[last] < ENOUGH_NODES)
            nodes[depth] = (double)arb_count(&state, estimate.exact_depth = depth);
        else
            nodes[depth] = nodes[depth - 2] * nodes[last] / nodes[last - 2];
    }
    return estimate;
}

/* 2 for a right count, 1 for one that may be right or is nearly so, 0 for a number that is far off,
 * and -1 for text. The count at depth 0 is always 1, and tells nothing. */
static int fit_of(const Estimate *estimate, CountCell count) {
    uint64_t nodes;
    if (!suite_is_numeric(count.number))
        return -1;
    if (count.depth == 0 || count.depth > DEEPEST_PUBLISHED ||
        suite_read_count(count.number, false, &nodes))
        return 0;
    const double given = (double)nodes, expected = estimate->nodes[count.depth];
    const unsigned guessed =
        count.depth > estimate->exact_depth ? count.depth - estimate->exact_depth : 0;
    const double slack = 1.25 * (double)(1u << guessed);
    return given <= expected * slack && expected <= given * slack
               ? 1 + (!guessed && given == expected)
               : 0;
}

typedef struct {
    Layout layout;
    int score;
} Candidate;

enum { MOST_CANDIDATES = 4 * MOST_LABELS + MOST_PAIR_CELLS * MOST_PAIR_CELLS };

typedef struct {
    Candidate candidates[MOST_CANDIDATES];
    size_t count;
    int rows, rows_with_numbers, rows_with_words;
} Survey;

static void list_candidates(Survey *survey) {
    for (size_t labels = 0; labels < MOST_LABELS; labels++) {
        survey->candidates[survey->count++].layout =
            (Layout){.shape = SHAPE_SERIES, .labels = labels, .first_depth = 1};
        for (Shape shape = SHAPE_SERIES; shape <= SHAPE_PAIRS; shape++)
            survey->candidates[survey->count++].layout = (Layout){.shape = shape, .labels = labels};
    }
    for (size_t depth = 0; depth < MOST_PAIR_CELLS; depth++)
        for (size_t nodes = 0; nodes < MOST_PAIR_CELLS; nodes++)
            if (depth != nodes)
                survey->candidates[survey->count++].layout =
                    (Layout){.shape = SHAPE_ONE_PAIR, .depth_cell = depth, .nodes_cell = nodes};
}

static void survey_row(Survey *survey, const Row *row) {
    bool has_numbers = row->before > 1, has_words = false;
    for (size_t i = row->before; i < row->count; i++) {
        has_numbers |= suite_is_numeric(row->cells[i]);
        has_words |=
            row->cells[i].length > 0 && suite_read_count(row->cells[i], false, &(uint64_t){0});
    }
    if (!has_numbers && !has_words)
        return;
    survey->rows++;
    survey->rows_with_numbers += has_numbers;
    survey->rows_with_words += has_words;
    const Estimate estimate = estimate_counts(&row->position);
    for (Candidate *each = survey->candidates; each < survey->candidates + survey->count; each++) {
        CountCell counts[MAX_COLUMNS];
        const int count = layout_counts(&each->layout, row, counts);
        each->score -= count < 0;
        for (int i = 0; i < count; i++) {
            const int fit = fit_of(&estimate, counts[i]);
            each->score += fit + (fit > 0 && each->layout.shape !=
                                                 SHAPE_SERIES); /* it explains the depth too */
        }
    }
}

static void survey_rows_ahead(Survey *survey, arb_input *input, bool chess960) {
    Text plain = {0};
    const char *line;
    arb_input_mark(input);
    for (int lines = 0; lines < MOST_LINES && survey->rows < MOST_ROWS &&
                        arb_input_next(input, &line, NULL) == ARB_INPUT_LINE;
         lines++) {
        suite_make_plain(line, &plain);
        line = text_string(&plain);
        const char *position = suite_is_blank_or_comment(line) ? NULL : suite_find_position(line);
        if (!position)
            continue;
        Row row;
        row_split(&row, (Span){line, (size_t)(position - line)}, position, chess960);
        if (row.rest)
            survey_row(survey, &row);
        row_free(&row);
    }
    arb_input_rewind(input);
    text_free(&plain);
}

Layout layout_infer(const Row *first, arb_input *input, bool chess960) {
    Survey survey = {0};
    list_candidates(&survey);
    survey_row(&survey, first);
    survey_rows_ahead(&survey, input, chess960);
    const Candidate *best = survey.candidates;
    for (size_t i = 1; i < survey.count; i++)
        if (survey.candidates[i].score > best->score)
            best = &survey.candidates[i];
    if (best->score > 0 && best->score >= survey.rows_with_numbers)
        return best->layout;
    const bool are_labels = 2 * survey.rows_with_numbers < survey.rows ||
                            (survey.rows >= TELLING_ROWS && survey.rows_with_words == survey.rows);
    return (Layout){.shape = are_labels ? SHAPE_LABELS : SHAPE_NONE};
}
