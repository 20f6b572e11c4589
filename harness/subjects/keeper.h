/* Starts a program under a keeper: a small process of ours that waits until the program ends or
 * until we let go of it, even by being killed, and then ends all that the program started. */
#ifndef HARNESS_SUBJECTS_KEEPER_H
#define HARNESS_SUBJECTS_KEEPER_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;    /* 0 when there is none */
    int lifeline; /* becomes readable when the program has ended */
} Keeper;

typedef struct {
    int status; /* as from waitpid */
    double cpu_seconds;
} Ending;

/* `streams` gets our ends of the program's standard input, output and error, which never block and
 * which the caller closes. False, with errno, if there are no processes or descriptors to be had.
 * A program that cannot be run exits with 127. */
bool keeper_start(Keeper *keeper, const char *const argv[], int streams[3]);

/* Kills what still runs, and waits until it is gone. */
Ending keeper_finish(Keeper *keeper);

#endif
