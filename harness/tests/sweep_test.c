/* Sweeps: their classes and positions, batches for plugins, and going on where a run stopped. */
#include "harness/cases/generate/sweep.h"
#include "harness/rules/board.h"
#include "harness/support/random.h"
#include "harness/tests/support.h"

#include <criterion/criterion.h>
#include <string.h>

static Sweep sweep;

static void start(const char *material, bool chess960) {
    Text problem = {0};
    cr_assert(sweep_start(&sweep, material, chess960, 1, 1, &problem), "%s", text_string(&problem));
}

/* The Syzygy tablebases have 5, 30, 110 and 365 files for three to six pieces, and none for two. */
Test(sweep, a_number_stands_for_every_class_up_to_it) {
    static const size_t classes[] = {1, 6, 36, 146, 511};
    for (char pieces = '2'; pieces <= '6'; pieces++) {
        start((char[]){pieces, '\0'}, false);
        cr_assert_eq(sweep.class_count, classes[pieces - '2']);
    }
}

static bool is_listed(const PositionList *list, const arb_position *position) {
    for (size_t i = 0; i < list->count; i++)
        if (memcmp(&list->items[i], position, sizeof *position) == 0)
            return true;
    return false;
}

Test(sweep, keeps_just_the_positions_that_the_library_calls_ordinary) {
    start("6", false);
    Random random = {1};
    for (int tried = 0; tried < 20000; tried++) {
        const Material *material = &sweep.classes[random_below(&random, 511)].material;
        /* Every other placement is crowded into a corner, where last moves are scarce. */
        const uint64_t placement = random_next(&random) & (tried % 2 ? ~0ull : 0333333333333ull);
        arb_position position = arb_empty_position();
        bool is_in_order = true;
        for (size_t i = 0; i < material->count; i++) {
            position.board[placement >> 6 * i & 63] = material->pieces[i];
            is_in_order &= i == 0 || material->pieces[i] != material->pieces[i - 1] ||
                           (placement >> 6 * i & 63) > (placement >> 6 * (i - 1) & 63);
        }
        PositionList list;
        placement_expand(material, placement, false, &list);
        for (; position.turn <= ARB_BLACK; position.turn++) {
            const bool belongs = is_in_order && count_pieces(&position) == material->count &&
                                 arb_validate(&position, NULL) && arb_is_ordinary(&position, NULL);
            const arb_position swapped = arb_swap_colors(&position);
            cr_assert(is_listed(&list, &position) == belongs &&
                      (material->is_symmetric || is_listed(&list, &swapped) == belongs));
        }
    }
}
