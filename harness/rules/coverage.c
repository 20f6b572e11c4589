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
