#include "harness/cli/setup.h"

#include "harness/cases/moves.h"
#include "harness/support/output.h"

#include <string.h>

bool setup_case(const Setup *setup, Case *test_case) {
    const bool is_start = !setup->fen || strcmp(setup->fen, "startpos") == 0;
    const arb_variant variant = setup->chess960 ? ARB_CHESS960 : ARB_STANDARD;
    arb_position start;
    arb_error error;
    if (!arb_fen_read(is_start ? ARB_START_FEN : setup->fen, variant, &start, NULL, &error)) {
        complain("--fen: %s", error.message);
        return false;
    }
    case_reset(test_case, &start);
    if (setup->moves && !case_play_text(test_case, setup->moves, setup->language, &error)) {
        complain("--moves: %s", error.message);
        return false;
    }
    return true;
}

bool setup_language(const char *option, const char *name, arb_language *language) {
    arb_error error;
    if (!name || arb_language_named(name, language, &error))
        return true;
    complain("%s: %s", option, error.message);
    return false;
}
