#include "harness/subjects/keeper.h"

#include "harness/support/memory.h"
#include "harness/support/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* In the keeper, the three standard streams are followed by the lifeline. */
enum { LIFELINE = 3, CHANNELS = 4 };

/* Other threads may have held locks when we forked, so down to keeper_start all calls are
 * async-signal-safe. */

static _Noreturn void become_program(const char *const argv[]) {
    static const int signals[] = {SIGPIPE, SIGXFSZ, SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    setpgid(0, 0);
    platform_die_with_parent();
    close(LIFELINE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    char *const *arguments;
    memcpy(&arguments, &argv, sizeof arguments); /* execv changes none of them */
    execv(argv[0], arguments);
    _exit(127);
}

static void wake(int number) {
    (void)number;
}

/* Leaves the program unreaped, so that its id cannot pass to another before we signal its group. */
static void await_end_or_release(pid_t program) {
    sigset_t all_but_children;
    sigfillset(&all_but_children);
    sigdelset(&all_but_children, SIGCHLD);
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program)
            return;
        if (ended.si_pid) {
            waitpid(ended.si_pid, NULL, 0); /* an adopted orphan */
            continue;
        }
        fd_set readable = {0};
        FD_SET(LIFELINE, &readable);
        if (pselect(LIFELINE + 1, &readable, NULL, NULL, NULL, &all_but_children) > 0)
            return;
    }
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static Ending end_all(pid_t program) {
    Ending ending = {0};
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &ending.status, 0);
    /* Those that left the group have become our children, a generation at a time. */
    while (waitpid(-1, NULL, WNOHANG) >= 0 && platform_kill_children())
        waitpid(-1, NULL, 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    ending.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    return ending;
}

static _Noreturn void become_keeper(const char *const argv[], int channels[CHANNELS]) {
    setpgid(0, 0); /* out of reach of a signal to our whole group */
    for (int i = 0; i < CHANNELS; i++)
        channels[i] = fcntl(channels[i], F_DUPFD, CHANNELS);
    for (int i = 0; i < CHANNELS; i++)
        dup2(channels[i], i);
    platform_close_from(CHANNELS);
    platform_adopt_orphans();
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);

    const pid_t program = fork();
    if (program == 0)
        become_program(argv);
    if (program < 0)
        _exit(1);
    setpgid(program, program);
    for (int i = 0; i < LIFELINE; i++)
        close(i);
    await_end_or_release(program);
    const Ending ending = end_all(program);
    _exit(write(LIFELINE, &ending, sizeof ending) < 0);
}

static void close_all(const int descriptors[], int count) {
    const int cause = errno;
    for (int i = 0; i < count; i++)
        close(descriptors[i]);
    errno = cause;
}

static bool open_channels(int ours[CHANNELS], int theirs[CHANNELS]) {
    for (int i = 0; i < CHANNELS; i++) {
        int ends[2];
        if ((i == LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
            close_all(ours, i);
            close_all(theirs, i);
            return false;
        }
        ours[i] = ends[i == STDIN_FILENO];
        theirs[i] = ends[i != STDIN_FILENO];
        fcntl(ours[i], F_SETFD, FD_CLOEXEC);
        fcntl(theirs[i], F_SETFD, FD_CLOEXEC);
        if (i != LIFELINE)
            fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    return true;
}

bool keeper_start(Keeper *keeper, const char *const argv[], int streams[3]) {
    int ours[CHANNELS], theirs[CHANNELS];
    if (!open_channels(ours, theirs))
        return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t pid = fork();
    if (pid == 0)
        become_keeper(argv, theirs);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close_all(theirs, CHANNELS);
    if (pid < 0) {
        close_all(ours, CHANNELS);
        return false;
    }
    *keeper = (Keeper){.pid = pid, .lifeline = ours[LIFELINE]};
    memcpy(streams, ours, LIFELINE * sizeof *ours);
    return true;
}

Ending keeper_finish(Keeper *keeper) {
    Ending ending = {.status = SIGKILL}; /* stands if the keeper itself was killed */
    shutdown(keeper->lifeline, SHUT_WR);
    while (read(keeper->lifeline, &ending, sizeof ending) < 0 && errno == EINTR)
        continue;
    close(keeper->lifeline);
    while (waitpid(keeper->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    *keeper = (Keeper){0};
    return ending;
}
