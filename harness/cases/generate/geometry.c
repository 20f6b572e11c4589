#include "harness/cases/generate/geometry.h"

#include "harness/cases/generate/geometry_table.h"
#include "harness/support/memory.h"

#include <stdlib.h>

/* Bounded, because a faulty backend may refuse everything. The entry then stays uncovered. */
enum { MOST_TRIES = 5000 };

static const TableRules *const tables[TABLE_COUNT] = {
    [TABLE_RIGHTS] = &RIGHTS_RULES, [TABLE_STEPS] = &STEP_RULES, [TABLE_BISHOPS] = &BISHOP_RULES,
    [TABLE_CHECKS] = &CHECK_RULES,  [TABLE_PINS] = &PIN_RULES,   [TABLE_ROOKS] = &ROOK_RULES,
};

struct Geometry {
    Random random;
    GeometryTable table;
    EntrySet *wanted; /* of that table; NULL until it is begun */
    uint32_t entry;   /* all before it are done with */
};

bool mover_is_in_check(const arb_position *position) {
    const arb_color mover = arb_turn(position);
    return first_attacker(position, arb_king_square(position, mover), arb_opponent(mover)) !=
           ARB_NO_SQUARE;
}

void stage_shelter_king(Stage *stage, arb_color color) {
    const arb_square offset = stage_pick_square(stage);
    for (int step = 0; step < 64; step++) {
        const arb_square square = (arb_square)((offset + step * 27) % 64);
        if (!(stage->kept & square_set(square)) &&
            first_attacker(&stage->position, square, arb_opponent(color)) == ARB_NO_SQUARE &&
            stage_put(stage, square, color, ARB_KING) != ARB_NO_SQUARE)
            return;
    }
}

Geometry *geometry_new(uint64_t seed, bool plays_moves) {
    Geometry *geometry = allocate(1, sizeof *geometry);
    geometry->random = random_stream(seed, UINT64_MAX - 2);
    geometry->table = plays_moves ? TABLE_RIGHTS : TABLE_STEPS;
    return geometry;
}

void geometry_free(Geometry *geometry) {
    if (geometry)
        free(geometry->wanted);
    free(geometry);
}

static EntrySet *all_entries(const TableRules *rules) {
    EntrySet *entries = allocate(rules->size / 64 + 1, sizeof *entries);
    for (uint32_t entry = 0; entry < rules->size; entry++)
        entries[entry / 64] |= (EntrySet)rules->exists(entry) << entry % 64;
    return entries;
}

static bool try_entry(Geometry *geometry, Case *test_case, EntryList *shown) {
    const TableRules *rules = tables[geometry->table];
    Stage stage = stage_new(&geometry->random);
    rules->build(&stage, geometry->entry, geometry->wanted);
    if (!stage_play_bare(&stage, test_case))
        return false;
    shown->count = 0;
    rules->observe(test_case, shown);
    for (size_t i = 0; i < shown->count; i++)
        if (shown->entries[i] == geometry->entry)
            return true;
    return false;
}

/* Returns how many wanted entries the case shows, and wants them no longer. */
static unsigned cover_entry(Geometry *geometry, Case *test_case) {
    EntryList shown;
    for (int try = 0; !try_entry(geometry, test_case, &shown); try++)
        if (try == MOST_TRIES)
            return 0;
    unsigned covered = 0;
    for (size_t i = 0; i < shown.count; i++) {
        const uint32_t entry = shown.entries[i];
        covered += is_wanted(geometry->wanted, entry);
        geometry->wanted[entry / 64] &= ~((EntrySet)1 << entry % 64);
    }
    return covered;
}

bool geometry_next(Geometry *geometry, Case *test_case, GeometryShare *share) {
    for (; geometry->table < TABLE_COUNT; geometry->table++) {
        const TableRules *rules = tables[geometry->table];
        if (!geometry->wanted)
            geometry->wanted = all_entries(rules);
        for (; geometry->entry < rules->size; geometry->entry++) {
            const unsigned entries =
                is_wanted(geometry->wanted, geometry->entry) ? cover_entry(geometry, test_case) : 0;
            if (entries > 0) {
                *share = (GeometryShare){geometry->table, entries,
                                         test_case->length - rules->plies_asked};
                return true;
            }
        }
        free(geometry->wanted);
        geometry->wanted = NULL;
        geometry->entry = 0;
    }
    return false;
}

const char *geometry_name(GeometryTable table) {
    return tables[table]->name;
}

const char *geometry_title(GeometryTable table) {
    return tables[table]->title;
}

uint64_t geometry_entry_count(GeometryTable table) {
    return tables[table]->count;
}
