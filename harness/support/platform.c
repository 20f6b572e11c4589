#define _GNU_SOURCE
#include "harness/support/platform.h"

#ifdef __linux__
#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#endif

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
