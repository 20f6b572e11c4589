#include "harness/support/system.h"

#include "harness/support/memory.h"
#include "harness/support/platform.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

static atomic_bool signal_seen;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

unsigned usable_cores(void) {
    const unsigned allowed = platform_allowed_cores();
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return allowed ? allowed : online > 0 ? (unsigned)online : 1;
}

static void note_signal(int number) {
    (void)number;
    atomic_store(&signal_seen, true);
}

void catch_interrupts(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (signals[i] == SIGHUP && action.sa_handler == SIG_IGN)
            continue; /* under nohup */
        action = (struct sigaction){.sa_handler = note_signal};
        sigaction(signals[i], &action, NULL);
    }
}

bool interrupted(void) {
    return atomic_load_explicit(&signal_seen, memory_order_relaxed);
}
