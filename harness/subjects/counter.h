/* What UCI engines, xboard engines and scripts have in common: a process that is asked for perft
 * counts, with a command and in a layout that have to be found out. */
#ifndef HARNESS_SUBJECTS_COUNTER_H
#define HARNESS_SUBJECTS_COUNTER_H

#include "harness/subjects/child.h"
#include "harness/subjects/layout.h"

typedef struct Counter Counter;

typedef struct {
    /* Starts the process if need be, and sends the case and the command. On failure, fills
     * `answer`. */
    bool (*pose)(Counter *counter, const Question *question, Answer *answer);
    /* A fence is a request whose reply shows that all before it has been read. Both are NULL if
     * the answer ends with the process. */
    void (*send_fence)(Counter *counter);
    bool (*is_fence)(Counter *counter, const char *line);
    const char *const *commands; /* as for --perft, the likeliest first */
    size_t command_count;
} CounterProtocol;

/* The first member of each of those kinds. */
struct Counter {
    Subject subject;
    Child child;
    const CounterProtocol *protocol;
    char command[PERFT_TEMPLATE_SIZE]; /* with {depth} and perhaps {fen}; "" if it knows none */
    Streams streams;                   /* those on which its counts arrive */
    double start_seconds;              /* how long its first handshake took */
    Layout layout;
    unsigned listing_depth; /* the least depth that gives a row for each move */
    bool counts_each_move;  /* at depth 1, its rows say 1 */
    bool fenceless;         /* it does not reply to the fence */
    bool is_guesswork; /* it is asked outside any protocol, so only right counts are believed */
    bool answers_late; /* counts have come after the fence */
    bool mute_without_moves;
    unsigned idle_waits; /* for rows that did not come after all */
};

/* Tries the protocol's commands, and sets `command`, the topics and what the subject can load. If
 * none works, `trouble` holds the first crash, hang or flood or else the engine's last words. */
void counter_detect(Counter *counter, Answer *trouble);

/* For an engine without perft, after counter_detect left `trouble`. Returns `searches`: if so, its
 * best move will be checked; if not, `trouble` says why it cannot be. */
bool counter_settle_for_search(Counter *counter, bool searches, Answer *trouble);

/* Whether the text has counts for the start position at depth 2. */
bool shows_counts(const char *text);

/* Adds what was detected to the subject's dialect, after the protocol's `name`. */
void counter_describe(Counter *counter, const char *name);

/* Starts a new process on those streams, and queues the lines of --send. */
bool counter_launch(Counter *counter, Streams streams, Answer *answer);

/* Whether the command carries the position, so that none need be set up. */
bool counter_takes_fen(const Counter *counter);

/* Queues the perft command and, unless `fenceless`, a fence. */
void counter_send_command(Counter *counter, const Question *question);

/* ASK_MOVES and ASK_COUNT. */
void counter_ask(Counter *counter, const Question *question, Answer *answer);

/* The same as a subject's `ask_many`, for one whose answers end with a total. */
size_t counter_ask_many(Subject *subject, const Question *questions, size_t count,
                        Answer *const answers[]);

/* Subject methods. `size` is that of the kind's own struct. */
void counter_restart(Subject *subject);
void *counter_clone(const Subject *subject, size_t size);
void counter_close(Subject *subject);

#endif
