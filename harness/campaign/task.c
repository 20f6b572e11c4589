#include "harness/campaign/task.h"

#include "harness/support/platform.h"
#include "harness/support/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_START = 127 };
static const double GRACE_SECONDS = 20;

static _Noreturn void become(const char *command, const char *log, pid_t parent) {
    setpgid(0, 0);
    signal(SIGTERM, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    platform_stop_with_parent();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int output =
        log ? open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : STDERR_FILENO;
    if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0)
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(CANNOT_START);
}

Task task_start(const char *command, const char *log, double seconds) {
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0)
        become(command, log, parent);
    if (pid < 0)
        return (Task){.exit_code = CANNOT_START};
    setpgid(pid, pid);
    return (Task){.pid = pid, .deadline = seconds > 0 ? seconds_now() + seconds : 0};
}

static double cpu_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

void task_stop(Task *task) {
    if (!task->pid || task->told_to_stop)
        return;
    kill(task->pid, SIGTERM);
    task->told_to_stop = true;
    task->deadline = seconds_now() + GRACE_SECONDS;
}

/* Its group goes while it is still a zombie, so that the number cannot be another's by now. */
static void reap(Task *task) {
    kill(-task->pid, SIGKILL);
    const double before = cpu_of_children();
    int status = 0;
    waitpid(task->pid, &status, 0);
    task->pid = 0;
    task->cpu_seconds = cpu_of_children() - before;
    task->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    task->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

bool task_has_ended(Task *task) {
    if (!task->pid)
        return true;
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)task->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid) {
        reap(task);
        return true;
    }
    const bool late = task->deadline > 0 && seconds_now() > task->deadline;
    if (late && task->told_to_stop)
        kill(-task->pid, SIGKILL);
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

Task task_run(const char *command, const char *log, double seconds) {
    Task task = task_start(command, log, seconds);
    double pause = 0.002;
    while (!task_has_ended(&task)) {
        sleep_seconds(pause);
        pause = pause < 0.2 ? pause * 1.2 : pause;
    }
    return task;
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
