#include "harness/subjects/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

/* As pipe(): ends[0] reads what is written to ends[1]. */
static int open_terminal(int ends[2]) {
    static pthread_mutex_t name_lock = PTHREAD_MUTEX_INITIALIZER;
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    if (ends[0] < 0)
        return -1;
    pthread_mutex_lock(&name_lock);
    const char *name = grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0 ? ptsname(ends[0]) : NULL;
    ends[1] = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    pthread_mutex_unlock(&name_lock);
    if (ends[1] < 0) {
        close(ends[0]);
        return -1;
    }
    struct termios settings;
    if (tcgetattr(ends[1], &settings) == 0) {
        settings.c_oflag &= ~(tcflag_t)OPOST;
        tcsetattr(ends[1], TCSANOW, &settings);
    }
    return 0;
}

bool streams_start(Streams streams, Process *process, const char *const argv[], int our_ends[3]) {
    int theirs[3], ends[2], count = 0;
    for (; count < 3; count++) {
        if ((streams.terminal && count == STDOUT_FILENO ? open_terminal(ends) : pipe(ends)) != 0)
            break;
        our_ends[count] = ends[count == STDIN_FILENO];
        theirs[count] = ends[count != STDIN_FILENO];
        fcntl(our_ends[count], F_SETFL, O_NONBLOCK);
    }
    const bool started = count == 3 && process_start(process, argv,
                                                     (int[]){theirs[0], theirs[1],
                                                             theirs[streams.merges_errors ? 1 : 2]},
                                                     SIGKILL);
    const int cause = errno;
    for (int i = 0; i < count; i++) {
        close(theirs[i]);
        if (!started)
            close(our_ends[i]);
    }
    errno = cause;
    return started;
}
