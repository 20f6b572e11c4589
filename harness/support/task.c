#include "harness/support/task.h"

#include "harness/support/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_START = 127 };
static const double GRACE_SECONDS = 20;

/* Closes `output` and `errors`. */
static Task start(const char *command, int output, int errors, double seconds, int last_signal) {
    const int streams[] = {open("/dev/null", O_RDONLY), output, errors};
    const char *const argv[] = {"/bin/sh", "-c", command, NULL};
    Task task = {.exit_code = CANNOT_START, .deadline = seconds > 0 ? seconds_now() + seconds : 0};
    if (streams[0] >= 0 && output >= 0 && errors >= 0)
        process_start(&task.process, argv, streams, last_signal);
    for (int i = 0; i < 3; i++)
        close(streams[i]);
    return task;
}

Task task_start(const char *command, const char *log, double seconds) {
    const int output = log ? open(log, O_WRONLY | O_CREAT | O_TRUNC, 0666) : dup(STDERR_FILENO);
    return start(command, output, dup(output), seconds, SIGTERM);
}

void task_stop(Task *task) {
    if (!task->process.supervisor || task->told_to_stop)
        return;
    process_signal(&task->process, SIGTERM);
    task->told_to_stop = true;
    task->deadline = seconds_now() + GRACE_SECONDS;
}

bool task_has_ended(Task *task) {
    if (!task->process.supervisor)
        return true;
    if (process_wait(&task->process, 0)) {
        const Ending ending = process_finish(&task->process);
        task->cpu_seconds = ending.cpu_seconds;
        task->exit_code = WIFEXITED(ending.status) ? WEXITSTATUS(ending.status) : -1;
        task->signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
        return true;
    }
    const bool late = task->deadline > 0 && seconds_now() > task->deadline;
    if (late && task->told_to_stop)
        process_signal(&task->process, SIGKILL);
    else if (late)
        task->overran = true;
    if (late || interrupted())
        task_stop(task);
    return false;
}

void sleep_seconds(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

static Task await(Task task) {
    while (!task_has_ended(&task))
        process_wait(&task.process, 0.2);
    return task;
}

Task task_run(const char *command, const char *log, double seconds) {
    return await(task_start(command, log, seconds));
}

Task task_run_sparing(const char *command, double seconds) {
    return await(start(command, dup(STDERR_FILENO), dup(STDERR_FILENO), seconds,
                       SIGTERM | PROCESS_SPARES_CHILDREN));
}

bool task_read(const char *command, Text *output) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    const Task task = start(command, ends[1], dup(STDERR_FILENO), 0, SIGTERM);
    char bytes[4096];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) > 0;)
        text_add_bytes(output, bytes, (size_t)count);
    close(ends[0]);
    return await(task).exit_code == 0;
}

void task_add_ending(const Task *task, Text *text) {
    if (task->overran)
        text_add(text, "no end in time");
    else if (task->signal)
        text_printf(text, "signal %d", task->signal);
    else
        text_printf(text, "exit %d", task->exit_code);
}

void command_add(Text *command, const char *format, ...) {
    Text word = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&word, format, arguments);
    va_end(arguments);
    /* Not text_add_shell_word, which spells a last newline in a way that some /bin/sh do not know.
     */
    text_add(command, " '");
    for (const char *byte = text_string(&word); *byte; byte++)
        text_printf(command, *byte == '\'' ? "'\\%c'" : "%c", *byte);
    text_add(command, "'");
    text_free(&word);
}
