#include "harness/campaign/corpus.h"

#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *path_by_content(const char *folder, const Text *input) {
    return format_string("%s/%016" PRIx64, folder, hash_bytes(input->data, input->length));
}

static bool read_input(const char *path, Text *input) {
    return file_read(path, CORPUS_MOST_BYTES + 1, input) && input->length > 0 &&
           input->length <= CORPUS_MOST_BYTES;
}

bool corpus_import(const char *corpus, const char *folder) {
    bool written = folder_make(corpus);
    if (!written)
        complain("%s: cannot make the folder: %s", corpus, strerror(errno));
    StringList paths = {0};
    Text input = {0};
    folder_list(folder, &paths);
    for (size_t i = 0; i < paths.count && written; i++) {
        if (!read_input(paths.items[i], &input))
            continue;
        char *path = path_by_content(corpus, &input);
        written = file_exists(path) || output_write(path, input.data, input.length);
        free(path);
    }
    text_free(&input);
    string_list_free(&paths);
    return written;
}

void corpus_sample(const char *corpus, const char *folder, size_t most, Random *random) {
    StringList paths = {0};
    Text input = {0};
    folder_list(corpus, &paths);
    for (size_t i = 0; i < paths.count && most > 0; i++) {
        if ((size_t)random_below(random, (int)(paths.count - i)) >= most)
            continue;
        most--;
        char *path = format_string("%s/%s", folder, file_name_of(paths.items[i]));
        if (link(paths.items[i], path) != 0 && errno != EEXIST &&
            read_input(paths.items[i], &input))
            file_write(path, input.data, input.length);
        free(path);
    }
    text_free(&input);
    string_list_free(&paths);
}

static void remove_by_content(const char *folder, const Text *input) {
    char *path = path_by_content(folder, input);
    unlink(path);
    free(path);
}

void corpus_forget(const char *corpus, const Text *input) {
    remove_by_content(corpus, input);
}

void corpus_reduce(const char *corpus, const char *offered, const char *kept) {
    StringList paths = {0};
    Text input = {0};
    folder_list(kept, &paths);
    const bool any_kept = paths.count > 0;
    for (size_t i = 0; i < paths.count; i++)
        if (read_input(paths.items[i], &input))
            remove_by_content(offered, &input);
    string_list_free(&paths);
    folder_list(offered, &paths);
    for (size_t i = 0; any_kept && i < paths.count; i++) {
        char *path = format_string("%s/%s", corpus, file_name_of(paths.items[i]));
        unlink(path);
        free(path);
    }
    text_free(&input);
    string_list_free(&paths);
}

typedef struct {
    const char *path;
    off_t size;
} Entry;

static int by_size(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : strcmp(a->path, b->path);
}

size_t corpus_trim(const char *corpus) {
    StringList paths = {0};
    folder_list(corpus, &paths);
    size_t count = paths.count;
    if (count > CORPUS_MOST_FILES) {
        Entry *entries = allocate(count, sizeof *entries);
        for (size_t i = 0; i < count; i++) {
            struct stat status;
            entries[i] =
                (Entry){paths.items[i], stat(paths.items[i], &status) == 0 ? status.st_size : 0};
        }
        qsort(entries, count, sizeof *entries, by_size);
        while (count > CORPUS_MOST_FILES)
            unlink(entries[--count].path);
        free(entries);
    }
    string_list_free(&paths);
    return count;
}

bool corpus_merge(const char *store, const char *source) {
    char *root = format_string("%s/corpus", source);
    StringList subjects = {0};
    StringList folders = {0};
    folder_list(root, &subjects);
    for (size_t i = 0; i < subjects.count; i++)
        folder_list(subjects.items[i], &folders);
    bool merged = true;
    for (size_t i = 0; i < folders.count && merged; i++) {
        char *corpus = format_string("%s%s", store, folders.items[i] + strlen(source));
        merged = corpus_import(corpus, folders.items[i]);
        corpus_trim(corpus);
        free(corpus);
    }
    string_list_free(&folders);
    string_list_free(&subjects);
    free(root);
    return merged;
}

char *subject_folder(const char *store, const char *part, const char *subject) {
    return format_string("%s/%s/%016" PRIx64, store, part, hash_bytes(subject, strlen(subject)));
}
