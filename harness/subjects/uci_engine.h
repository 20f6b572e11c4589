/* An engine that speaks UCI: its process, its options and how it is given a position. Lines go to
 * and from `counter.child`. A Subject whose `spec.kind` is SUBJECT_UCI is one of these. */
#ifndef HARNESS_SUBJECTS_UCI_ENGINE_H
#define HARNESS_SUBJECTS_UCI_ENGINE_H

#include "harness/subjects/counter.h"

enum { MAX_UCI_OPTIONS = 64 };

/* As the engine declared it. */
typedef struct {
    char name[64];
    char type[8]; /* "spin", "check", "combo", "button" or "string" */
    char default_value[64];
    long long min, max;
} UciOption;

typedef struct {
    Counter counter;
    UciOption options[MAX_UCI_OPTIONS];
    size_t option_count;
    bool in_chess960; /* as the running process is set */
    bool greeted;     /* the running process was sent `uci` */
    bool says_uciok, lacks_isready;
    bool counts_before_handshake;
    size_t search_limit;   /* which limit to `go` it heeds, in the table of uci_best_move.c */
    double search_seconds; /* extra time for each search, if it is slow */
} UciEngine;

/* The option of that name, in any case; NULL if the engine declared none. */
const UciOption *uci_option(const UciEngine *engine, const char *name);

/* Starts and sets up a process unless one is running. On failure, fills `answer`. */
bool uci_start(UciEngine *engine, Answer *answer);

/* Sends `isready` and reads up to `readyok`. An engine without `isready` is not waited for. On
 * failure, stops the process and fills `answer`. */
bool uci_synchronise(UciEngine *engine, double deadline, Answer *answer);

/* Adds the `position` command for the case, without a newline. */
void uci_add_position(const Subject *subject, const Case *test_case, Text *command);

/* Calls uci_start, switches UCI_Chess960 if need be, and queues the `position` command. */
bool uci_send_position(UciEngine *engine, const Case *test_case, Answer *answer);

/* ASK_BEST_MOVE. */
void uci_ask_best_move(UciEngine *engine, const Question *question, Answer *answer);

/* Whether it answers `go`. Finds out how to keep its search short. */
bool uci_detect_search(UciEngine *engine);

#endif
