/* Compressed files and archives as streams of bytes, through libarchive. It is loaded when first
 * needed: linking it would slow the start of every process and lengthen every link line. */
#ifndef HARNESS_SUPPORT_UNPACK_H
#define HARNESS_SUPPORT_UNPACK_H

#include <arbiter/input.h>

typedef struct Unpacker Unpacker;

/* Reads the packed bytes through `read`. NULL if libarchive cannot be loaded. */
Unpacker *unpack_open(arb_read_function *read, void *context, arb_error *error);

typedef enum { UNPACK_FILE, UNPACK_END, UNPACK_NOT_PACKED, UNPACK_FAILED } UnpackResult;

/* Moves to the next file. `*name` is NULL for a compressed file that is no archive; it is valid
 * until the next call. Call again only after UNPACK_FILE. */
UnpackResult unpack_next(Unpacker *unpacker, const char **name, arb_error *error);

/* The bytes of that file, as an arb_read_function gives them. */
ptrdiff_t unpack_read(Unpacker *unpacker, char *buffer, size_t size, arb_error *error);

void unpack_close(Unpacker *unpacker);

/* True, unless the static program replaces it. */
bool can_load_libraries(void);

#endif
