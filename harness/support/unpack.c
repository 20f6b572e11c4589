#include "harness/support/unpack.h"

#include "harness/support/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(X)                                                                               \
    X(read_new);                                                                                   \
    X(read_open);                                                                                  \
    X(read_next_header);                                                                           \
    X(read_data);                                                                                  \
    X(read_free);                                                                                  \
    X(error_string);                                                                               \
    X(format);                                                                                     \
    X(filter_code);                                                                                \
    X(entry_pathname);                                                                             \
    X(entry_filetype);                                                                             \
    X(read_support_filter_gzip);                                                                   \
    X(read_support_filter_bzip2);                                                                  \
    X(read_support_filter_xz);                                                                     \
    X(read_support_filter_zstd);                                                                   \
    X(read_support_format_zip_streamable);                                                         \
    X(read_support_format_tar);                                                                    \
    X(read_support_format_raw);                                                                    \
    X(read_support_format_empty)

static struct {
#define DECLARE(name) __typeof__ (&archive_##name)(name)
    FUNCTIONS(DECLARE);
    unsigned long (*crc32)(unsigned long crc, const void *bytes, unsigned size); /* zlib's */
    bool is_loaded;
} library;

struct Unpacker {
    struct archive *archive;
    arb_read_function *read;
    void *context;
    arb_error failure; /* of `read` */
    bool is_open;

    /* libarchive does not verify gzip's checksum, so a damaged file could pass for a sound one. */
    bool is_gzip;
    uint64_t trailer;    /* the last eight bytes read: the checksum, then the size */
    uint64_t signatures; /* more than one: the file may be several, joined */
    uint32_t crc, size;

    char block[1 << 16];
};

__attribute__((weak)) bool can_load_libraries(void) {
    return true;
}

static void load_function(void *handle, const char *name, void *function) {
    const void *symbol = dlsym(handle, name);
    memcpy(function, (const void *)&symbol, sizeof symbol);
    library.is_loaded &= symbol != NULL;
}

static void load_library(void) {
    void *handle = can_load_libraries() ? dlopen("libarchive.so.13", RTLD_LAZY) : NULL;
    if (!handle)
        return;
    library.is_loaded = true;
#define LOAD(name) load_function(handle, "archive_" #name, (void *)&library.name)
    FUNCTIONS(LOAD);
    load_function(handle, "crc32", (void *)&library.crc32);
}

Unpacker *unpack_open(arb_read_function *read, void *context, arb_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!library.is_loaded) {
        snprintf(error->message, sizeof error->message, "%s",
                 can_load_libraries() ? "libarchive is not installed, so no archive is read"
                                      : "the static program reads no archive");
        return NULL;
    }
    Unpacker *unpacker = allocate(1, sizeof *unpacker);
    struct archive *archive = library.read_new();
    if (!archive)
        out_of_memory();
    library.read_support_filter_gzip(archive);
    library.read_support_filter_bzip2(archive);
    library.read_support_filter_xz(archive);
    library.read_support_filter_zstd(archive);
    library.read_support_format_zip_streamable(archive);
    library.read_support_format_tar(archive);
    library.read_support_format_raw(archive);
    library.read_support_format_empty(archive);
    *unpacker = (Unpacker){.archive = archive, .read = read, .context = context};
    return unpacker;
}

static la_ssize_t read_block(struct archive *archive, void *context, const void **block) {
    enum { GZIP_SIGNATURE = 0x088B1F };
    (void)archive;
    Unpacker *unpacker = context;
    *block = unpacker->block;
    const ptrdiff_t count = unpacker->read(unpacker->context, unpacker->block,
                                           sizeof unpacker->block, &unpacker->failure);
    for (ptrdiff_t i = 0; i < count; i++) {
        unpacker->trailer = unpacker->trailer >> 8 | (uint64_t)(unsigned char)unpacker->block[i]
                                                         << 56;
        unpacker->signatures += unpacker->trailer >> 40 == GZIP_SIGNATURE;
    }
    return count;
}

static void blame_archive(const Unpacker *unpacker, const char *cause, arb_error *error) {
    *error = unpacker->failure;
    if (!error->code)
        snprintf(error->message, sizeof error->message, "the archive is damaged or cut short: %s",
                 cause ? cause : "it cannot be unpacked");
    error->code = ARB_ERROR_INPUT;
}

UnpackResult unpack_next(Unpacker *unpacker, const char **name, arb_error *error) {
    struct archive_entry *entry = NULL;
    int status = unpacker->is_open
                     ? ARCHIVE_OK
                     : library.read_open(unpacker->archive, unpacker, NULL, read_block, NULL);
    unpacker->is_open = true;
    /* A warning is about the file's name, which may be in any encoding. */
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF &&
           (!entry || library.entry_filetype(entry) != AE_IFREG))
        status = library.read_next_header(unpacker->archive, &entry);
    if (status == ARCHIVE_EOF)
        return UNPACK_END;
    if (status < ARCHIVE_WARN) {
        blame_archive(unpacker, library.error_string(unpacker->archive), error);
        return UNPACK_FAILED;
    }
    const bool is_bare = library.format(unpacker->archive) == ARCHIVE_FORMAT_RAW;
    const int filter = library.filter_code(unpacker->archive, 0);
    const char *path = library.entry_pathname(entry);
    *name = is_bare ? NULL : path ? path : "?";
    unpacker->is_gzip = is_bare && filter == ARCHIVE_FILTER_GZIP &&
                        library.filter_code(unpacker->archive, 1) == ARCHIVE_FILTER_NONE;
    return is_bare && filter == ARCHIVE_FILTER_NONE ? UNPACK_NOT_PACKED : UNPACK_FILE;
}

/* The trailer of joined files covers only the last, and zeros may pad the end. */
static bool gzip_is_sound(const Unpacker *unpacker) {
    if (unpacker->trailer >> 32 == unpacker->size)
        return (uint32_t)unpacker->trailer == unpacker->crc;
    return unpacker->signatures > 1 || unpacker->trailer == 0;
}

ptrdiff_t unpack_read(Unpacker *unpacker, char *buffer, size_t size, arb_error *error) {
    const la_ssize_t count = library.read_data(unpacker->archive, buffer, size);
    if (count < 0) {
        blame_archive(unpacker, library.error_string(unpacker->archive), error);
    } else if (unpacker->is_gzip && count > 0) {
        unpacker->crc = (uint32_t)library.crc32(unpacker->crc, buffer, (unsigned)count);
        unpacker->size += (uint32_t)count;
    } else if (unpacker->is_gzip && !gzip_is_sound(unpacker)) {
        blame_archive(unpacker, "its checksum is wrong", error);
        return -1;
    }
    return count < 0 ? -1 : count;
}

void unpack_close(Unpacker *unpacker) {
    if (unpacker)
        library.read_free(unpacker->archive);
    free(unpacker);
}
