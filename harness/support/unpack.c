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
    X(read_new)                                                                                    \
    X(read_open) X(read_next_header) X(read_data) X(read_free) X(error_string) X(format)           \
        X(filter_code) X(entry_pathname) X(entry_filetype) X(read_support_filter_gzip)             \
            X(read_support_filter_bzip2) X(read_support_filter_xz) X(read_support_filter_zstd)     \
                X(read_support_format_zip_streamable) X(read_support_format_tar)                   \
                    X(read_support_format_raw) X(read_support_format_empty)

static struct {
#define DECLARE(name) __typeof__(archive_##name) *(name);
    FUNCTIONS(DECLARE)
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

static bool load_function(void *handle, const char *name, void *function) {
    const void *symbol = dlsym(handle, name);
    memcpy(function, (const void *)&symbol, sizeof symbol);
    return symbol != NULL;
}

static void load_library(void) {
    void *handle = can_load_libraries() ? dlopen("libarchive.so.13", RTLD_LAZY) : NULL;
#define LOAD(name) &&load_function(handle, "archive_" #name, (void *)&library.name)
    library.is_loaded =
        handle && load_function(handle, "crc32", (void *)&library.crc32) FUNCTIONS(LOAD);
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
    Unpacker *self = context;
    *block = self->block;
    const ptrdiff_t count =
        self->read(self->context, self->block, sizeof self->block, &self->failure);
    for (ptrdiff_t i = 0; i < count; i++) {
        self->trailer = self->trailer >> 8 | (uint64_t)(unsigned char)self->block[i] << 56;
        self->signatures += self->trailer >> 40 == GZIP_SIGNATURE;
    }
    return count;
}

static void blame_archive(const Unpacker *self, const char *cause, arb_error *error) {
    *error = self->failure;
    if (!error->code)
        snprintf(error->message, sizeof error->message, "the archive is damaged or cut short: %s",
                 cause ? cause : "it cannot be unpacked");
    error->code = ARB_ERROR_INPUT;
}

UnpackResult unpack_next(Unpacker *self, const char **name, arb_error *error) {
    struct archive_entry *entry = NULL;
    int status =
        self->is_open ? ARCHIVE_OK : library.read_open(self->archive, self, NULL, read_block, NULL);
    self->is_open = true;
    /* A warning is about the file's name, which may be in any encoding. */
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF &&
           (!entry || library.entry_filetype(entry) != AE_IFREG))
        status = library.read_next_header(self->archive, &entry);
    if (status == ARCHIVE_EOF)
        return UNPACK_END;
    if (status < ARCHIVE_WARN) {
        blame_archive(self, library.error_string(self->archive), error);
        return UNPACK_FAILED;
    }
    const bool is_bare = library.format(self->archive) == ARCHIVE_FORMAT_RAW;
    const int filter = library.filter_code(self->archive, 0);
    const char *path = library.entry_pathname(entry);
    *name = is_bare ? NULL : path ? path : "?";
    self->is_gzip = is_bare && filter == ARCHIVE_FILTER_GZIP &&
                    library.filter_code(self->archive, 1) == ARCHIVE_FILTER_NONE;
    return is_bare && filter == ARCHIVE_FILTER_NONE ? UNPACK_NOT_PACKED : UNPACK_FILE;
}

/* The trailer of joined files covers only the last, and zeros may pad the end. */
static bool gzip_is_sound(const Unpacker *self) {
    if (self->trailer >> 32 == self->size)
        return (uint32_t)self->trailer == self->crc;
    return self->signatures > 1 || self->trailer == 0;
}

ptrdiff_t unpack_read(Unpacker *self, char *buffer, size_t size, arb_error *error) {
    const la_ssize_t count = library.read_data(self->archive, buffer, size);
    if (count < 0) {
        blame_archive(self, library.error_string(self->archive), error);
    } else if (self->is_gzip && count > 0) {
        self->crc = (uint32_t)library.crc32(self->crc, buffer, (unsigned)count);
        self->size += (uint32_t)count;
    } else if (self->is_gzip && !gzip_is_sound(self)) {
        blame_archive(self, "its checksum is wrong", error);
        return -1;
    }
    return count < 0 ? -1 : count;
}

void unpack_close(Unpacker *unpacker) {
    if (unpacker)
        library.read_free(unpacker->archive);
    free(unpacker);
}
