/* The phrases that every format shares. They hold others' text as it came: writers escape it. */
#ifndef REPORTS_WORDING_H
#define REPORTS_WORDING_H

#include "harness/check/result.h"

enum { GROUPED_SIZE = 27 };

/* "1,234,567". Returns `text`. */
char *grouped(uint64_t number, char text[GROUPED_SIZE]);

/* "1 case", "1,200 cases". */
void add_counted(Text *out, uint64_t count, const char *noun);

void add_joined(Text *out, const StringList *list, const char *separator);

/* "suite.epd:14: cause", with as much of the place as is known. */
void add_remark(Text *out, const char *file, uint64_t line_number, const char *cause);

/* "castles through an attacked square (FIDE 3.8.2.2)". */
void add_finding_title(Text *out, const Finding *finding);

/* The position that a finding is about. It is invalid only if the subject was asked to load it. */
arb_position finding_position(const Finding *finding);

/* The FEN that the subject was asked to load in place of the witness, or NULL. */
const char *finding_offered_fen(const Finding *finding);

typedef enum {
    FACT_PLAIN,
    FACT_SENTENCE, /* reads well without its label */
    FACT_MISSING,
    FACT_EXTRA,
    FACT_VERBATIM /* is never wrapped */
} FactStyle;

typedef struct {
    const char *label;
    FactStyle style;
    Text value;
} Fact;

enum { MAX_FACTS = 20 };

typedef struct {
    Fact items[MAX_FACTS];
    size_t count;
} FactList;

/* What stands beside a finding's board. The caller frees `facts`. */
void finding_facts(const Finding *finding, FactList *facts);

/* What a run checked and left out, and how the subject talks. The caller frees `facts`. */
void result_facts(const Result *result, FactList *facts);

void facts_free(FactList *facts);

/* `before`, and "90 of 100 answers compared, 10 declined"; nothing if there were none. */
void add_ledger(Text *out, const char *before, const uint64_t ends[QUESTION_ENDS]);

/* What follows the verdict's name: "2 new findings in 91,234 cases; ...". */
void add_verdict_summary(Text *out, const Result *result);

typedef struct {
    uint64_t seen, total;
} CellCount;

/* Over the situations that the subject can be asked about. */
CellCount result_cell_count(const Result *result);

#endif
