#include "harness/campaign/targets.h"

#include <string.h>

const TargetInfo targets[TARGET_COUNT] = {
    [TARGET_POSITIONS] = {"positions", 2, 160, 4},
    [TARGET_MOVES] = {"moves", 400, 1024, 3},
    [TARGET_FEN] = {"fen", 0, 512, 1},
    [TARGET_SAN] = {"san", 0, 512, 1},
    [TARGET_PGN] = {"pgn", 0, 4096, 1},
    [TARGET_REPLIES] = {"replies", 0, 2048, 1},
};

Target target_named(const char *name) {
    Target target = 0;
    while (target < TARGET_COUNT && strcmp(targets[target].name, name) != 0)
        target++;
    return target;
}
