#include "harness/cases/generate/primer.h"

#include "harness/support/assets.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <stdio.h>
#include <string.h>

Primer primer_start(void) {
    return (Primer){asset_text("harness/cases/generate/primer.txt")};
}

/* A line is "standard" or "chess960", a FEN, a semicolon, and moves. */
static bool read_line(const char *line, Case *test_case) {
    const arb_variant variant = starts_with(line, "chess960") ? ARB_CHESS960 : ARB_STANDARD;
    char text[ARB_FEN_SIZE];
    line += strcspn(line, " ");
    size_t length = strcspn(line, ";");
    snprintf(text, sizeof text, "%.*s", (int)length, line);
    arb_position start;
    arb_state state;
    if (!arb_fen_read(text, variant, &start, NULL, NULL))
        return false;
    case_reset(test_case, &start);
    arb_load_valid(&state, arb_bitboard(), &start);
    for (line += length + 1; *line++ == ' '; line += length) {
        length = strcspn(line, " \n");
        snprintf(text, sizeof text, "%.*s", (int)length, line);
        arb_move move;
        if (!arb_uci_read(&state, text, &move, NULL))
            return false;
        case_push(test_case, move);
        arb_play(&state, move, &state);
    }
    return true;
}

static bool fit_to(const Reach *reach, Case *test_case) {
    if (test_case->start.chess960 ? !reach->chess960 : reach->only_chess960)
        return false;
    if (!reach_is_asked(reach, test_case))
        return false;
    if (reach->plays_moves)
        return test_case->length <= reach->longest_game;
    case_collapse(test_case);
    return arb_is_ordinary(&test_case->start, NULL);
}

bool primer_next(Primer *primer, const Reach *reach, Generated *generated) {
    while (*primer->rest) {
        const char *line = primer->rest;
        primer->rest = strchr(line, '\n') + 1;
        if (*line != '#' && read_line(line, &generated->test_case) &&
            fit_to(reach, &generated->test_case)) {
            generated->first_ply = generated->test_case.length;
            generated->theme = THEME_COUNT;
            return true;
        }
    }
    return false;
}
