/* Shell commands that run to their end or to a deadline. One that outlives us gets SIGTERM. */
#ifndef HARNESS_SUPPORT_TASK_H
#define HARNESS_SUPPORT_TASK_H

#include "harness/support/process.h"
#include "harness/support/text.h"

typedef struct {
    Process process;
    double deadline;
    bool told_to_stop;
    bool overran;  /* it was stopped for passing its deadline */
    int exit_code; /* or -1 */
    int signal;    /* that killed it, or 0 */
    double cpu_seconds;
} Task;

/* Output and errors go to the file `log` or, if that is NULL, to our standard error. `seconds` of 0
 * is no limit. A command that cannot be started ends with 127. */
Task task_start(const char *command, const char *log, double seconds);

/* Whether it has ended. Stops it at its deadline, and when we are interrupted. */
bool task_has_ended(Task *task);

/* Asks it to end, and kills it if it has not in a while. */
void task_stop(Task *task);

/* Starts it and waits. */
Task task_run(const char *command, const char *log, double seconds);

/* The same with PROCESS_SPARES_CHILDREN, and its output on our standard error. */
Task task_run_sparing(const char *command, double seconds);

/* Runs it and adds its standard output to `output`. True if it exited with 0. */
bool task_read(const char *command, Text *output);

/* "exit 1", "signal 9" or "no end in time". */
void task_add_ending(const Task *task, Text *text);

/* Adds a space and the formatted text as one shell word. */
__attribute__((format(printf, 2, 3))) void command_add(Text *command, const char *format, ...);

void sleep_seconds(double seconds);

#endif
