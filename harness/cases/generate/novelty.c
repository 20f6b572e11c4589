#include "harness/cases/generate/novelty.h"

#include "harness/support/memory.h"

/* An axis of one value doubles the groups, so there are at most six to a cell. */
enum {
    CHOICES_OF_AXES = 8,
    MOST_GROUPS = 6 * MAX_CELLS,
    WHOLE_WORTH = 1 << 28,
    CELL_WORTH = WHOLE_WORTH / 16
};

typedef struct {
    uint32_t chance; /* that a fault is in exactly this group */
    uint32_t worth;
    uint16_t hits;
    uint8_t situation;
    bool is_cell;
} Group;

struct Novelty {
    Group groups[MOST_GROUPS];
    uint16_t groups_of_cell[MAX_CELLS][CHOICES_OF_AXES];
    unsigned unseen[SITUATION_COUNT];
    uint64_t best_worth[SITUATION_COUNT]; /* 0 if it must be worked out again */
};

/* If a fault is as likely to show in any share of its group's cases, the chance that it first shows
 * in the nth is 1/n(n+1). A cell is also worth having for its own sake, as rule coverage. */
static void set_worth(Group *group) {
    const uint32_t next = group->hits + 1u;
    group->worth = group->chance / next / (next + 1) +
                   (group->is_cell && group->chance && next == 1 ? CELL_WORTH : 0);
}

/* Each axis has one more place, which stands for any. Returns the number after the last group. */
static size_t add_groups(Novelty *novelty, SituationId id, bool is_asked, size_t first) {
    const Situation *situation = situation_at(id);
    const unsigned sizes[] = {situation->axes[1].size, situation->axes[0].size, 2};
    size_t stride = 1;
    for (unsigned cell = 0; cell < situation->cell_count; cell++)
        for (unsigned choice = 0; choice < CHOICES_OF_AXES; choice++) {
            size_t number = first;
            unsigned rest = cell, rivals = 1;
            stride = 1;
            for (size_t axis = 0; axis < COUNT_OF(sizes); axis++) {
                const bool matters = choice >> axis & 1;
                number += stride * (matters ? rest % sizes[axis] : sizes[axis]);
                rivals *= matters ? sizes[axis] : 1;
                stride *= sizes[axis] + 1;
                rest /= sizes[axis];
            }
            Group *group = &novelty->groups[number];
            *group = (Group){.chance = is_asked ? WHOLE_WORTH / rivals : 0,
                             .situation = (uint8_t)id,
                             .is_cell = choice == CHOICES_OF_AXES - 1};
            set_worth(group);
            novelty->groups_of_cell[situation->first_cell + cell][choice] = (uint16_t)number;
        }
    novelty->unseen[id] = is_asked ? situation->cell_count : 0;
    return first + stride;
}

Novelty *novelty_new(const Reach *reach) {
    Novelty *novelty = allocate(1, sizeof *novelty);
    size_t count = 0;
    for (SituationId id = 0; id < (SituationId)FIRST_ASKED_SITUATION; id++)
        count = add_groups(novelty, id, reach_meets(reach, situation_at(id)->need), count);
    return novelty;
}

void novelty_list_groups(const Novelty *novelty, const Case *test_case, GroupList *list) {
    CellList cells;
    coverage_observe(test_case, &cells);
    uint64_t listed[MOST_GROUPS / 64] = {0};
    list->count = 0;
    for (size_t i = 0; i < cells.count && list->count + CHOICES_OF_AXES <= MOST_GROUPS_OF_A_CASE;
         i++)
        for (size_t choice = 0; choice < CHOICES_OF_AXES; choice++) {
            const uint16_t group = novelty->groups_of_cell[cells.cells[i]][choice];
            list->groups[list->count] = group;
            list->count += !(listed[group / 64] >> group % 64 & 1);
            listed[group / 64] |= 1ull << group % 64;
        }
}

uint64_t novelty_worth(const Novelty *novelty, const GroupList *list) {
    uint64_t worth = 0;
    for (size_t i = 0; i < list->count; i++)
        worth += novelty->groups[list->groups[i]].worth;
    return worth;
}

void novelty_note(Novelty *novelty, const GroupList *list) {
    for (size_t i = 0; i < list->count; i++) {
        Group *group = &novelty->groups[list->groups[i]];
        novelty->unseen[group->situation] -= group->is_cell && group->chance && group->hits == 0;
        novelty->best_worth[group->situation] = 0;
        group->hits++;
        set_worth(group);
    }
}

uint64_t novelty_best_worth(Novelty *novelty, SituationId id) {
    const Situation *situation = situation_at(id);
    uint64_t *best = &novelty->best_worth[id];
    const bool is_known = *best > 0;
    for (size_t cell = 0; !is_known && cell < situation->cell_count; cell++) {
        uint64_t worth = 0;
        for (size_t choice = 0; choice < CHOICES_OF_AXES; choice++)
            worth += novelty->groups[novelty->groups_of_cell[situation->first_cell + cell][choice]]
                         .worth;
        *best = worth > *best ? worth : *best;
    }
    return *best;
}

unsigned novelty_unseen(const Novelty *novelty, SituationId id) {
    return novelty->unseen[id];
}
