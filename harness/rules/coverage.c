#include "harness/rules/observe.h"

void coverage_observe(const Case *line, CellList *list) {
    const arb_position position = case_end(line);
    Observer observer = {.line = line, .scene = scene_of(&position), .list = list};
    list->count = 0;
    observe_moves(&observer);
    observe_last_moves(&observer);
    observe_extremes(&observer);
    observe_endings(&observer);
}
