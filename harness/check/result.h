/* All that one run of `check` found out, as plain data for the report writers. */
#ifndef HARNESS_CHECK_RESULT_H
#define HARNESS_CHECK_RESULT_H

#include "harness/findings/verdict.h"
#include "harness/referee/summary.h"

typedef struct {
    char *file;           /* NULL if it is about no file */
    uint64_t line_number; /* 0 for the file as a whole */
    char *cause;
} Remark;

/* Only the first ones are kept, so that a huge bad file cannot fill memory. */
typedef struct {
    Remark *items;
    size_t count, capacity;
    uint64_t total;
} RemarkList;

/* One named situation of rule coverage, crossed with colour, wing, file and so on. */
typedef struct {
    const char *name;    /* "castling-through-check" */
    const char *title;   /* for people */
    const char *article; /* "3.8.2.2" */
    StringList cells;    /* "white, kingside, knight" */
    uint64_t *hits;      /* for each cell, the cases that had it */
    bool applies;        /* false if the subject cannot be asked about it */
} SituationCoverage;

/* One table of the geometry. */
typedef struct {
    const char *name, *title;
    uint64_t entries,
        right; /* all of them, and those that the subject's moves showed to be right */
} TableCoverage;

typedef enum { ARTICLE_PASSED, ARTICLE_FAILED, ARTICLE_NOT_CHECKED } ArticleState;

typedef struct {
    const char *article;
    const char *title;
    ArticleState state;
    const char *reason; /* why it was not checked, else NULL */
} ArticleResult;

typedef struct {
    Verdict verdict;
    StringList
        inconclusive_reasons; /* why the run is, or without findings would be, inconclusive */
    const char *library;      /* the NAME of --library, or NULL */
    char *subject;            /* its name */
    char *dialect;
    char *command; /* repeats the run */
    StringList conventions;
    StringList notes;
    uint64_t seed;
    unsigned jobs;
    double seconds;
    double subject_busy; /* the share of jobs * seconds that it was on a core; negative: unknown */
    uint64_t cases, games, questions;
    uint64_t ends[QUESTION_ENDS]; /* of the questions that count; those for shrinking do not */
    StringList unreached; /* the situations that a generated run could have met, and did not */
    uint64_t positions;   /* those whose moves were compared, one by one or in a count */
    uint64_t moves_shown; /* without perft: those that its search was shown to have, or to refuse */
    uint64_t counts_matched; /* published ones */
    uint64_t skipped;        /* published counts above --max-nodes */
    uint64_t cases_skipped;  /* that the subject cannot take: Chess960, or set up from a FEN */
    StringList checked, not_checked; /* topic names */
    SearchSummary search;
    FindingList findings; /* of every severity; those that fail first */
    FindingList fixed;    /* in the baseline, and now replaying clean */
    StringList right;     /* what it remembers for its use as a baseline */
    RemarkList errors, warnings;
    SituationCoverage *situations;
    size_t situation_count;
    TableCoverage *tables; /* those that apply to a generated run */
    size_t table_count;
    ArticleResult *articles;
    size_t article_count;
} Result;

void remark_add(RemarkList *list, const char *file, uint64_t line_number, const char *cause);
void result_free(Result *result);

#endif
