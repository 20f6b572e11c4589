#include "harness/support/process.h"

#include "harness/support/memory.h"
#include "harness/support/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* In the supervisor, the three standard streams are followed by the lifeline. */
enum { LIFELINE = 3, CHANNELS = 4 };

/* Other threads may have held locks when we forked, so down to close_all all calls are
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
    memcpy(&arguments, &argv, sizeof arguments); /* execvp changes none of them */
    execvp(argv[0], arguments);
    _exit(127);
}

static void wake(int number) {
    (void)number;
}

/* Each byte on the lifeline is a signal to pass on. Leaves the program unreaped, so that its id
 * cannot pass to another before we signal its group. */
static void supervise(pid_t program, int last_signal) {
    sigset_t all_but_children;
    sigfillset(&all_but_children);
    sigdelset(&all_but_children, SIGCHLD);
    for (int watched = LIFELINE + 1;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program)
            return;
        if (ended.si_pid) {
            waitpid(ended.si_pid, NULL, 0); /* an adopted orphan */
            continue;
        }
        fd_set readable = {0};
        FD_SET(LIFELINE, &readable);
        if (pselect(watched, &readable, NULL, NULL, NULL, &all_but_children) <= 0)
            continue;
        unsigned char number = (unsigned char)last_signal;
        if (read(LIFELINE, &number, 1) != 1)
            watched = 0;
        kill(program, number);
    }
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static Ending end_all(pid_t program) {
    Ending ending = {0};
    kill(-program, SIGKILL);
    waitpid(program, &ending.status, 0);
    /* Those that left the group have become our children, a generation at a time. */
    while (waitpid(-1, NULL, WNOHANG) >= 0 && platform_kill_children())
        waitpid(-1, NULL, 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    ending.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    return ending;
}

static bool has_succeeded(pid_t program) {
    siginfo_t ended = {0};
    waitid(P_PID, (id_t)program, &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid == program && ended.si_code == CLD_EXITED && ended.si_status == 0;
}

static Ending outwait_all(void) {
    enum { LOOKS = 1000, MILLISECONDS_APART = 10 };
    for (int look = 0; look < LOOKS && waitpid(-1, NULL, WNOHANG) >= 0; look++)
        poll(NULL, 0, MILLISECONDS_APART);
    return (Ending){0};
}

static _Noreturn void become_supervisor(const char *const argv[], int channels[CHANNELS],
                                        int last_signal) {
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
    supervise(program, last_signal);
    const bool spares = last_signal & PROCESS_SPARES_CHILDREN && has_succeeded(program);
    const Ending ending = spares ? outwait_all() : end_all(program);
    _exit(write(LIFELINE, &ending, sizeof ending) < 0);
}

static void close_all(const int descriptors[], int count) {
    const int cause = errno;
    for (int i = 0; i < count; i++)
        close(descriptors[i]);
    errno = cause;
}

bool process_start(Process *process, const char *const argv[], const int streams[3],
                   int last_signal) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t pid = fork();
    if (pid == 0)
        become_supervisor(argv, (int[]){streams[0], streams[1], streams[2], ends[0]}, last_signal);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close_all(ends, pid < 0 ? 2 : 1);
    *process = pid < 0 ? (Process){0} : (Process){.supervisor = pid, .lifeline = ends[1]};
    return pid > 0;
}

void process_signal(const Process *process, int number) {
    send(process->lifeline, &(unsigned char){(unsigned char)number}, 1, MSG_NOSIGNAL);
}

bool process_wait(const Process *process, double seconds) {
    struct pollfd lifeline = {.fd = process->lifeline, .events = POLLIN};
    return poll(&lifeline, 1, (int)(seconds * 1000)) > 0;
}

Ending process_finish(Process *process) {
    Ending ending = {.status = SIGKILL}; /* stands if the supervisor itself was killed */
    process_signal(process, SIGKILL);
    while (read(process->lifeline, &ending, sizeof ending) < 0 && errno == EINTR)
        continue;
    close(process->lifeline);
    while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    *process = (Process){0};
    return ending;
}
