/* Operations on files and folders. None of them complains. */
#ifndef HARNESS_SUPPORT_FILES_H
#define HARNESS_SUPPORT_FILES_H

#include "harness/support/string_list.h"
#include "harness/support/text.h"

#include <stdint.h>

/* With its parents. On failure errno has the cause. */
bool folder_make(const char *path);

/* Adds the paths of what the folder holds, sorted, without names that begin with a dot. */
void folder_list(const char *path, StringList *paths);

/* With all that it holds; links are not followed. */
void folder_remove(const char *path);

bool file_exists(const char *path);

/* Replaces `content` with the file's last `most` bytes. False if it cannot be read. */
bool file_read(const char *path, size_t most, Text *content);

/* In place: for scratch files. On failure errno has the cause. */
bool file_write(const char *path, const void *bytes, size_t size);

const char *file_name_of(const char *path);

/* The caller frees it. The path need not exist. */
char *absolute_path(const char *path);

/* The same for a path that is relative to `folder`. */
char *path_from(const char *folder, const char *path);

/* A new folder under $TMPDIR, or NULL. The caller removes it, and frees the path. */
char *folder_make_temporary(void);

/* FNV-1a, which names a file by its content. */
uint64_t hash_bytes(const void *bytes, size_t size);

void hex_encode(const Text *bytes, Text *hex);
bool hex_decode(const char *hex, Text *bytes);

#endif
