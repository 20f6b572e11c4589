/* All that only Linux offers, each with a fallback elsewhere. */
#ifndef HARNESS_SUPPORT_PLATFORM_H
#define HARNESS_SUPPORT_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

/* The cores in this process's affinity mask, or 0 if unknown. */
unsigned platform_allowed_cores(void);

/* Asks for large pages, which make a table that is read at random much faster. */
void platform_prefer_huge_pages(void *memory, size_t bytes);

/* The path of the running program, or NULL if unknown. */
const char *platform_own_program(void);

/* The model of the processor, which the caller frees, or NULL if unknown. */
char *platform_processor_name(void);

/* Copies what waits in a pipe or a file without reading it, after at most so long. Returns the
 * size, which is 0 for anything else. */
size_t platform_peek(int descriptor, char *bytes, size_t size, int milliseconds);

/* The rest are async-signal-safe, for use after fork. */

/* Has this process killed when the thread that forked it ends. */
void platform_die_with_parent(void);

/* Makes this process the parent of any descendant that loses its own. */
void platform_adopt_orphans(void);

/* Kills the calling thread's children. False if it found none. */
bool platform_kill_children(void);

/* Closes every descriptor from `first` up. */
void platform_close_from(int first);

#endif
