#define _GNU_SOURCE
#include "harness/support/platform.h"

#ifdef __linux__
#include <sched.h>
#endif

unsigned platform_allowed_cores(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (unsigned)CPU_COUNT(&cores);
#endif
    return 0;
}
