#include "harness/check/corpus.h"

#include "harness/support/assets.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { TELLING_PLIES = 3 };

static const char deep_file[] = "corpus/transpositions.epd";

/* One line of a suite, or one game. */
typedef struct {
    const char *file, *text;
    size_t size;
    uint64_t lines_before, games_before;
    double place; /* lower ones come first */
} Entry;

struct BuiltInCorpus {
    JobKind kind;
    Entry *entries;
    size_t count, capacity, used;
    Source *source; /* of the last entry used, or NULL */
};

static void add_entries(BuiltInCorpus *corpus, const Asset *asset) {
    const char *opening = strstr(asset->path, ".pgn") ? "[Event " : "";
    const char *const end = asset->text + asset->size;
    const size_t first = corpus->count;
    uint64_t lines = 0;
    for (const char *line = asset->text, *next; line < end; line = next, lines++) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        if (*line != '#' && starts_with(line, opening)) {
            corpus->entries = grow(corpus->entries, &corpus->capacity, corpus->count + 1,
                                   sizeof *corpus->entries);
            corpus->entries[corpus->count] = (Entry){asset->path, line, .lines_before = lines,
                                                     .games_before = corpus->count - first};
            corpus->count++;
        }
        if (corpus->count > first)
            corpus->entries[corpus->count - 1].size += (size_t)(next - line);
    }
}

/* The files take turns, so that a small one is not lost among the large. */
static void deal_places(Entry *entries, size_t first, size_t end, Random *random) {
    for (size_t i = first; i < end; i++) {
        Entry *other = &entries[first + random_below(random, (int)(i - first) + 1)];
        entries[i].place = other->place;
        other->place = (double)(i - first) + (double)(random_next(random) >> 24) / 0x1p40;
    }
}

static int by_place(const void *one, const void *other) {
    const double places[] = {((const Entry *)one)->place, ((const Entry *)other)->place};
    return (places[0] > places[1]) - (places[0] < places[1]);
}

BuiltInCorpus *built_in_open(CorpusPart part, uint64_t seed) {
    BuiltInCorpus *corpus = allocate(1, sizeof *corpus);
    corpus->kind = part == CORPUS_DEEP ? JOB_DEEP : JOB_CORPUS;
    Random random = random_stream(seed, UINT64_MAX - 1);
    for (const Asset *asset = assets; asset->path; asset++) {
        const bool is_deep = strcmp(asset->path, deep_file) == 0;
        const size_t first = corpus->count;
        if (starts_with(asset->path, "corpus/") &&
            (part == CORPUS_WHOLE || is_deep == (part == CORPUS_DEEP)))
            add_entries(corpus, asset);
        deal_places(corpus->entries, first, corpus->count, &random);
    }
    if (part == CORPUS_SHALLOW && corpus->entries)
        qsort(corpus->entries, corpus->count, sizeof *corpus->entries, by_place);
    return corpus;
}

static const Record *next_record(BuiltInCorpus *corpus) {
    const Record *record = corpus->source ? source_next(corpus->source) : NULL;
    while (!record && corpus->used < corpus->count) {
        const Entry *entry = &corpus->entries[corpus->used++];
        if (corpus->source)
            source_close(corpus->source);
        corpus->source = source_open_memory(entry->text, entry->size, &(SourceOptions){0});
        record = source_next(corpus->source);
    }
    return record;
}

bool built_in_next(BuiltInCorpus *corpus, const Session *session, Job *job) {
    for (const Record *record; corpus && (record = next_record(corpus));) {
        /* Some of our games go on past a draw on purpose. */
        if (record->kind == RECORD_WARNING ||
            (record_is_a_case(record) && !session_takes(session, &record->test_case)))
            continue;
        const Entry *entry = &corpus->entries[corpus->used - 1];
        job_from_record(job, corpus->kind, entry->file, record);
        job->line_number += entry->lines_before;
        job->game_number += job->game_number ? entry->games_before : 0;
        for (size_t i = 0; i < job->count_count; i++)
            job->counts[i].line_number += entry->lines_before;
        if (!session->subject->backend && job->is_game && record->test_case.length > TELLING_PLIES)
            job->generated.first_ply = record->test_case.length - TELLING_PLIES;
        return true;
    }
    return false;
}

void built_in_close(BuiltInCorpus *corpus) {
    if (!corpus)
        return;
    if (corpus->source)
        source_close(corpus->source);
    free(corpus->entries);
    free(corpus);
}
