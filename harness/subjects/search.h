/* Having an engine search, and the commands around a search. Steps are spelt as in UCI, and are
 * translated for xboard as far as that protocol goes. Nothing here judges what comes back. */
#ifndef HARNESS_SUBJECTS_SEARCH_H
#define HARNESS_SUBJECTS_SEARCH_H

#include "harness/subjects/subject.h"
#include "harness/support/string_list.h"

/* What happens while a search runs, in this order. */
enum { THEN_WAIT = 1, THEN_ISREADY = 2, THEN_PONDERHIT = 4, THEN_STOP = 8, THEN_QUIT = 16 };

/* Ways to write the same `position` command. */
typedef enum {
    WRITTEN_PLAINLY,
    WRITTEN_AS_FEN,     /* even from the start position */
    WRITTEN_WITH_TABS,  /* a tab and a space between words */
    WRITTEN_WITH_MOVES, /* the word "moves", even if none follows */
} PositionStyle;

enum { STEP_TEXT_SIZE = 128 };

/* A search, or one other command. Whoever fills in `game` frees it. */
typedef struct {
    bool is_search;
    char text[STEP_TEXT_SIZE]; /* the command or, for a search, what follows "go" */
    Case game;
    PositionStyle style;
    unsigned then;
} Step;

/* In seconds. */
typedef struct {
    double search; /* until a search that should have ended is told to stop */
    double reply;  /* for the answer to `stop`, `isready` or `quit` */
} Patience;

/* {0} is ready for step_take, which reuses it; outcome_free ends it. */
typedef struct {
    Reply reply; /* REPLY_UNSUPPORTED: the protocol or the engine cannot take this step */
    char failure[48], words[256]; /* as in an Answer */
    bool has_answered;            /* with a move, a null move or a result */
    char best[32], ponder[32];
    char result[96];  /* xboard: "resign" or "1/2-1/2 {Repetition}", with or without a move */
    StringList lines; /* the `info` lines of a search, or the answer to `uci` */
    bool ran_over;    /* it was told to stop because patience ran out */
    bool ended_early; /* before `stop` or `ponderhit` */
    bool ended_on_isready, missed_isready;
    bool moved_again; /* a best move that no `go` asked for */
    double seconds;   /* from `go` or `ponderhit` to the answer */
} Outcome;

bool subject_may_search(const Subject *subject);

/* Starts a process if none is running. After any reply but REPLY_OK and REPLY_UNSUPPORTED, and
 * after `uci` and `quit`, the process is gone. */
void step_take(Subject *subject, const Step *step, Patience patience, Outcome *outcome);

void outcome_free(Outcome *outcome);

/* Whether the step's text has the word, and the number after it: -1 if there is none. */
bool step_has(const Step *step, const char *word);
long step_number(const Step *step, const char *word);

/* The milliseconds on the clock of the side to move, or -1. */
long step_clock(const Step *step);

/* Adds the `position` command, without a newline. */
void step_add_position(const Subject *subject, const Step *step, Text *command);

/* The two protocols. They leave a failure in `trouble`. */
void uci_take_step(Subject *subject, const Step *step, Patience patience, Outcome *outcome,
                   Answer *trouble);
void xboard_take_step(Subject *subject, const Step *step, Patience patience, Outcome *outcome,
                      Answer *trouble);

#endif
