/* How one table of the geometry is covered. Its builder only proposes a case; its observer, which
 * looks at the finished case alone, decides which entries that case shows. */
#ifndef HARNESS_CASES_GENERATE_GEOMETRY_TABLE_H
#define HARNESS_CASES_GENERATE_GEOMETRY_TABLE_H

#include "harness/cases/generate/stage.h"
#include "harness/rules/square_set.h"

/* A bit for each entry number. */
typedef uint64_t EntrySet;

typedef struct {
    size_t count;
    uint32_t entries[1024];
} EntryList;

typedef struct {
    const char *name, *title;
    uint32_t size;      /* all entry numbers are below it */
    uint32_t count;     /* of those that exist */
    size_t plies_asked; /* at the end of a case, besides its last position */
    bool (*exists)(uint32_t entry);
    /* Sets the stage for `entry`, and for as many others of the `wanted` as fit beside it. */
    void (*build)(Stage *stage, uint32_t entry, const EntrySet *wanted);
    void (*observe)(const Case *test_case, EntryList *shown);
} TableRules;

extern const TableRules RIGHTS_RULES, STEP_RULES, BISHOP_RULES, CHECK_RULES, PIN_RULES, ROOK_RULES;

static inline bool is_wanted(const EntrySet *wanted, uint32_t entry) {
    return wanted[entry / 64] >> entry % 64 & 1;
}

static inline void show_entry(EntryList *shown, uint32_t entry) {
    shown->entries[shown->count++] = entry;
}

/* Whether the side to move is in check. */
bool mover_is_in_check(const arb_position *position);

/* Puts the king on any square that is neither kept nor attacked, if there is one. */
void stage_shelter_king(Stage *stage, arb_color color);

#endif
