#include "harness/cases/source.h"
#include "harness/support/assets.h"

#include <arbiter/position.h>

#include <criterion/criterion.h>
#include <string.h>

static size_t for_each_record(const char *suffix, void (*visit)(const char *, const Record *)) {
    size_t records = 0;
    for (const Asset *asset = assets; asset->path; asset++) {
        if (strncmp(asset->path, "corpus/", 7) != 0 || !strstr(asset->path, suffix))
            continue;
        Source *source = source_open_memory(asset->text, asset->size, &(SourceOptions){0});
        for (const Record *record; (record = source_next(source)); records++)
            visit(asset->path, record);
        source_close(source);
    }
    return records;
}

static void assert_well_formed_position(const char *path, const Record *record) {
    const int line = (int)record->line_number;
    cr_assert_eq(record->kind, RECORD_POSITION, "%s:%d: %s", path, line, record->message);
    cr_assert_gt(record->count_count, 0, "%s:%d: no counts", path, line);
    for (size_t i = 0; i < record->count_count; i++)
        cr_assert_eq(record->counts[i].depth, i + 1, "%s:%d: a depth is left out", path, line);
    cr_assert_eq(arb_is_ordinary(&record->test_case.start, NULL), !strstr(path, "unreachable"),
                 "%s:%d: unreachable positions, and only they, go in unreachable.epd", path, line);
}

static void assert_legal_game_from_start(const char *path, const Record *record) {
    const int line = (int)record->line_number;
    cr_assert_eq(record->kind, RECORD_GAME, "%s:%d: %s", path, line, record->message);
    cr_assert(case_is_from_start(&record->test_case), "%s:%d: not from the start position", path,
              line);
}

Test(corpus, positions_are_ordinary_and_have_counts_from_depth_one) {
    cr_assert_geq(for_each_record(".epd", assert_well_formed_position), 1000);
}

Test(corpus, games_are_legal_and_begin_at_the_start) {
    cr_assert_geq(for_each_record(".pgn", assert_legal_game_from_start), 150);
}
