#include "harness/rules/observe.h"

void coverage_observe(const Case *test_case, CellList *list) {
    const arb_position position = case_end(test_case);
    Observer observer = {.test_case = test_case, .scene = scene_of(&position), .list = list};
    list->count = 0;
    observe_moves(&observer);
    observe_last_moves(&observer);
    observe_extremes(&observer);
    observe_endings(&observer);
}

void coverage_add_attempts(const Case *test_case, const Attempt attempts[], size_t count,
                           CellList *list) {
    const arb_position position = case_end(test_case);
    Observer observer = {.test_case = test_case, .scene = scene_of(&position), .list = list};
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &position);
    for (size_t i = 0; i < count; i++) {
        const Ruling ruling = ruling_of(&observer.scene, attempts[i]);
        if (type_on(&position, attempts[i].from) == ARB_PAWN &&
            (arb_file_of(attempts[i].from) ^ arb_file_of(attempts[i].to)) == 7 &&
            arb_file_of(attempts[i].from) % 7 == 0)
            observe_edges(&observer);
        else
            observe_attempt(&observer, attempts[i], ruling);
        if (feature_is_legal(ruling.feature) && feature_has(ruling.feature, TRAIT_EN_PASSANT) &&
            arb_count(&state, 1) == 1)
            see(&observer, AT_ONLY_EN_PASSANT, 0, 0);
    }
    observe_last_moves(&observer);
    if (count > 0)
        observe_extremes(&observer);
}
