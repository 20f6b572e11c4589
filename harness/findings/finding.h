/* A finding: one cause with its smallest witness. It owns its strings and its witness. */
#ifndef HARNESS_FINDINGS_FINDING_H
#define HARNESS_FINDINGS_FINDING_H

#include "harness/explain/cause.h"
#include "harness/support/json.h"
#include "harness/support/string_list.h"

typedef enum { BLAME_SUBJECT, BLAME_FILE, BLAME_REFERENCE, BLAMES } Blame;

enum { MOST_TIMES_ASKED = 10000000, MOST_QUESTIONS_BEFORE = 500 };

/* Any string but id and summary may be NULL. */
typedef struct {
    char *id; /* from the cause alone, in [a-z0-9.-]: "moves.extra.castling-through-check" */
    FindingKind kind;
    Severity severity;
    Blame blame;
    bool known;     /* accepted by a baseline */
    bool tolerated; /* too light to fail this run */
    char *rule;     /* the article: "3.8.2.2" */
    char *summary;  /* "castles through an attacked square" */
    char *detail;   /* "f1 is attacked by the rook on f8" */
    Case witness;
    Topic topic; /* with depth and text, the question that shows it */
    unsigned depth;
    char *text;
    char *earlier_fen;         /* it shows only after a question about this position */
    StringList before;         /* or only after these questions, each as question_line writes it */
    bool continued;            /* and then without sending the game again */
    uint64_t repeat;           /* or only if the question is put up to so many times; else 0 */
    char *conversation;        /* with a search, the commands that show it, with "; " between */
    uint64_t greatest;         /* of a limit, the greatest value that works; else 0 */
    char *focus;               /* the part of the answer that is wrong: a move, field or status */
    StringList missing, extra; /* moves in UCI notation, where they can be read as such */
    char *expected, *actual;
    bool unreachable; /* the witness cannot arise in a game */
    char *file;
    uint64_t line_number, game_number;
    uint64_t sightings;      /* the cases that showed it */
    uint64_t first_question; /* how many questions it took to see it first */
    unsigned pieces_before;  /* before shrinking */
    size_t plies_before;
    json_t *suspects; /* as from suspects_find, or NULL */
    json_t *crash;    /* as from crash_report_json, or NULL */
    char *was_right;  /* a question that shows it, and that the baseline has as answered rightly */
    char *reproduce;  /* a shell command */
} Finding;

typedef struct {
    Finding *items;
    size_t count, capacity;
} FindingList;

Finding finding_copy(const Finding *finding);
void finding_free(Finding *finding);

/* Takes over what `finding` owns, and returns its place in the list. */
Finding *finding_list_add(FindingList *list, const Finding *finding);
Finding *finding_list_find(const FindingList *list, const char *id);
void finding_list_free(FindingList *list);

const char *severity_name(Severity severity);

/* SEVERITIES for any other name. */
Severity severity_named(const char *name);

static inline bool finding_fails(const Finding *finding) {
    return !finding->known && !finding->tolerated && finding->blame != BLAME_REFERENCE;
}

const char *blame_name(Blame blame);

/* The one JSON form of a finding, for reports, baselines and stores. */
json_t *finding_to_json(const Finding *finding);
bool finding_from_json(const json_t *json, Finding *finding, Text *problem);

#endif
