#include "harness/support/files.h"

#include "harness/support/memory.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_make(const char *path) {
    char *prefix = copy_string(path);
    for (char *slash = strchr(prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(prefix, 0777);
        *slash = '/';
    }
    free(prefix);
    struct stat status;
    if (mkdir(path, 0777) == 0)
        return true;
    if (errno != EEXIST || stat(path, &status) != 0)
        return false;
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

void folder_list(const char *path, StringList *paths) {
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.') {
            char *entry = format_string("%s/%s", path, entries[i]->d_name);
            string_list_add(paths, entry);
            free(entry);
        }
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_read(const char *path, size_t most, Text *content) {
    text_clear(content);
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && (uint64_t)status.st_size > most)
        fseeko(file, -(off_t)most, SEEK_END);
    char block[4096];
    for (size_t size; content->length <= most && (size = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(content, block, size);
    const bool read = !ferror(file);
    fclose(file);
    return read;
}

bool file_write(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *absolute_path(const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        return real;
    char *here = path[0] == '/' ? NULL : realpath(".", NULL);
    char *absolute = here ? format_string("%s/%s", here, path) : copy_string(path);
    free(here);
    return absolute;
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

void hex_encode(const Text *bytes, Text *hex) {
    for (size_t i = 0; i < bytes->length; i++)
        text_printf(hex, "%02x", (unsigned char)bytes->data[i]);
}

bool hex_decode(const char *hex, Text *bytes) {
    text_clear(bytes);
    if (strlen(hex) % 2 != 0 || hex[strspn(hex, "0123456789abcdef")] != '\0')
        return false;
    for (; *hex; hex += 2) {
        const char byte = (char)strtoul((const char[]){hex[0], hex[1], '\0'}, NULL, 16);
        text_add_bytes(bytes, &byte, 1);
    }
    return true;
}

char *path_from(const char *folder, const char *path) {
    char *joined = path[0] == '/' ? copy_string(path) : format_string("%s/%s", folder, path);
    char *absolute = absolute_path(joined);
    free(joined);
    return absolute;
}

char *folder_make_temporary(void) {
    const char *parent = getenv("TMPDIR");
    char *pattern = format_string("%s/arbiter.XXXXXX", parent && *parent ? parent : "/tmp");
    char *folder = mkdtemp(pattern) ? absolute_path(pattern) : NULL;
    free(pattern);
    return folder;
}
