#define _GNU_SOURCE
#include "harness/support/platform.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

size_t platform_peek(int descriptor, char *bytes, size_t size, int milliseconds) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return 0;
    ssize_t count = S_ISREG(status.st_mode)
                        ? pread(descriptor, bytes, size, lseek(descriptor, 0, SEEK_CUR))
                        : 0;
    struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
    if (S_ISFIFO(status.st_mode) && poll(&waiting, 1, milliseconds) > 0) {
#ifdef __linux__
        int copy[2];
        if (pipe(copy) != 0)
            return 0;
        if (tee(descriptor, copy[1], size, SPLICE_F_NONBLOCK) > 0)
            count = read(copy[0], bytes, size);
        close(copy[0]);
        close(copy[1]);
#endif
    }
    return count > 0 ? (size_t)count : 0;
}

unsigned platform_allowed_cores(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (unsigned)CPU_COUNT(&cores);
#endif
    return 0;
}

void platform_prefer_huge_pages(void *memory, size_t bytes) {
#ifdef __linux__
    const size_t huge_page = (size_t)2 << 20, unaligned = -(uintptr_t)memory % huge_page;
    if (bytes >= unaligned + huge_page)
        madvise((char *)memory + unaligned, (bytes - unaligned) / huge_page * huge_page,
                MADV_HUGEPAGE);
#else
    (void)memory;
    (void)bytes;
#endif
}

const char *platform_own_program(void) {
    static const char link[] = "/proc/self/exe";
    return access(link, X_OK) == 0 ? link : NULL;
}

char *platform_processor_name(void) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file)
        return NULL;
    char line[256], name[256] = "";
    while (!name[0] && fgets(line, sizeof line, file))
        sscanf(line, "model name : %255[^\n]", name);
    fclose(file);
    return name[0] ? strdup(name) : NULL;
}

void platform_die_with_parent(void) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

void platform_adopt_orphans(void) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "supervisor"); /* so that killing the program by its name leaves this one */
#endif
}

bool platform_kill_children(void) {
    char list[4096];
    const int file = open("/proc/thread-self/children", O_RDONLY);
    if (file < 0)
        return false;
    const ssize_t length = read(file, list, sizeof list);
    close(file);
    bool killed = false;
    pid_t child = 0;
    for (ssize_t i = 0; i < length; i++) {
        if (list[i] == ' ' && child > 0)
            killed |= kill(child, SIGKILL) == 0;
        child = list[i] == ' ' ? 0 : child * 10 + (list[i] - '0');
    }
    return killed;
}

void platform_close_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0u, 0) == 0)
        return;
#endif
    struct rlimit limit = {.rlim_cur = 1024};
    getrlimit(RLIMIT_NOFILE, &limit);
    for (int descriptor = first; (rlim_t)descriptor < limit.rlim_cur && descriptor < 1 << 16;)
        close(descriptor++);
}
