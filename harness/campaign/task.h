/* Shell commands that a campaign runs, each in a process group of its own, which is told to end
 * when we do. */
#ifndef HARNESS_CAMPAIGN_TASK_H
#define HARNESS_CAMPAIGN_TASK_H

#include "harness/support/text.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 once it has ended */
    double deadline;
    bool told_to_stop;
    bool overran;       /* it was stopped for passing its deadline */
    int exit_code;      /* or -1 */
    int signal;         /* that killed it, or 0 */
    double cpu_seconds; /* with the children that it waited for */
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

/* "exit 1", "signal 9" or "no end in time". */
void task_add_ending(const Task *task, Text *text);

/* Adds a space and the formatted text as one shell word. */
__attribute__((format(printf, 2, 3))) void command_add(Text *command, const char *format, ...);

void sleep_seconds(double seconds);

#endif
