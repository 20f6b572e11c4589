/* Files built into the program: the corpus, page assets and SQL (ASSETS in the Makefile). */
#ifndef HARNESS_SUPPORT_ASSETS_H
#define HARNESS_SUPPORT_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* as in the source tree */
    const char *text; /* ends with a NUL that `size` leaves out */
    size_t size;
} Asset;

/* Sorted by path; ends with a NULL path. */
extern const Asset assets[];

/* Of the source of the engine and of the readers of files. */
extern const char source_checksum[];

/* NULL if there is no such asset. */
const char *asset_text(const char *path);

#endif
