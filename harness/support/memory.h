/* Allocation that cannot fail: without memory the program says so and exits as inconclusive.
 * The caller frees what these return. */
#ifndef HARNESS_SUPPORT_MEMORY_H
#define HARNESS_SUPPORT_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void out_of_memory(void);

/* Zeroed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* Makes room for `needed` items, doubling `*capacity` as required. */
__attribute__((returns_nonnull)) void *grow(void *items, size_t *capacity, size_t needed,
                                            size_t size);

/* NULL gives NULL. */
char *copy_string(const char *string);

#endif
