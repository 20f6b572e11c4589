/* What UCI engines, xboard engines and scripts have in common: a process that is asked for perft
 * counts, with a command and in a layout that have to be found out. */
#ifndef HARNESS_SUBJECTS_COUNTER_H
#define HARNESS_SUBJECTS_COUNTER_H

#include "harness/subjects/child.h"
#include "harness/subjects/layout.h"

typedef struct {
    const char *before, *after; /* around the depth */
    bool threaded;              /* often answered from a thread of its own, after the fence */
} PerftCommand;

typedef struct Counter Counter;

typedef struct {
    /* Starts the process if need be, and sends the case, the command and a fence: a request whose
     * reply shows that the command has been read. On failure, fills `answer`. */
    bool (*pose)(Counter *counter, const Question *question, Answer *answer);
    /* NULL if the answer ends with the process. */
    bool (*is_fence)(Counter *counter, const char *line);
    const PerftCommand *commands; /* the likeliest first */
    size_t command_count;
} CounterProtocol;

/* The first member of each of those kinds. */
struct Counter {
    Subject subject;
    Child child;
    const CounterProtocol *protocol;
    const PerftCommand *command; /* NULL if it knows none */
    Layout layout;
    unsigned listing_depth; /* the least depth that gives a row for each move */
    bool counts_each_move;  /* at depth 1, its rows say 1 */
    bool fenceless;         /* it does not reply to the fence */
    bool answers_late;      /* counts have come after the fence */
    bool mute_without_moves;
    unsigned idle_waits; /* for rows that did not come after all */
};

/* Tries the protocol's commands, and sets `command`, the topics and what the subject can load. If
 * none works, `trouble` holds the first crash, hang or flood, if there was one. */
void counter_detect(Counter *counter, Answer *trouble);

/* Adds what was detected to the subject's dialect, after the protocol's `name`. */
void counter_describe(Counter *counter, const char *name);

/* ASK_MOVES and ASK_COUNT. */
void counter_ask(Counter *counter, const Question *question, Answer *answer);

/* Queues the perft command. */
void counter_send_command(Counter *counter, unsigned depth);

/* Subject methods. `size` is that of the kind's own struct. */
void counter_restart(Subject *subject);
void *counter_clone(const Subject *subject, size_t size);
void counter_close(Subject *subject);

#endif
