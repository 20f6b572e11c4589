/* All that only Linux offers, each with a fallback elsewhere. */
#ifndef HARNESS_SUPPORT_PLATFORM_H
#define HARNESS_SUPPORT_PLATFORM_H

#include <stddef.h>

/* The cores in this process's affinity mask, or 0 if unknown. */
unsigned platform_allowed_cores(void);

/* Asks for large pages, which make a table that is read at random much faster. */
void platform_prefer_huge_pages(void *memory, size_t bytes);

#endif
