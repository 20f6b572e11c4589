/* The one way to start a program. It runs under a supervisor: a small process of ours that waits
 * until the program ends or we do, even by being killed, and then ends all that it started. */
#ifndef HARNESS_SUPPORT_PROCESS_H
#define HARNESS_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t supervisor; /* 0 when there is none */
    int lifeline;     /* becomes readable when the program has ended */
} Process;

typedef struct {
    int status;         /* as from waitpid */
    double cpu_seconds; /* with all that it started */
} Ending;

/* Added to `last_signal`: if the program exits with 0, what it started gets ten seconds to finish,
 * and is then left running. A mailer, say, hands its message to a child and exits. */
enum { PROCESS_SPARES_CHILDREN = 1 << 8 };

/* The program gets copies of `streams` as its standard input, output and error, and `last_signal`
 * if we end before it. False, with errno, if there are no processes or descriptors to be had.
 * A program that cannot be run exits with 127. */
bool process_start(Process *process, const char *const argv[], const int streams[3],
                   int last_signal);

void process_signal(const Process *process, int number);

/* Whether the program ends within `seconds`. A signal to us cuts the wait short. */
bool process_wait(const Process *process, double seconds);

/* Kills what still runs, and waits until it is gone. */
Ending process_finish(Process *process);

#endif
