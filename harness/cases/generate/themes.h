/* A builder for each theme. It starts from an empty stage, and fails when chance went against it.
 */
#ifndef HARNESS_CASES_GENERATE_THEMES_H
#define HARNESS_CASES_GENERATE_THEMES_H

#include "harness/cases/generate/stage.h"

typedef bool Builder(Stage *stage, Case *test_case);

Builder build_scatter, build_pins, build_king, build_twins, build_crowd;
Builder build_pawns, build_en_passant, build_promotion;
Builder build_castling, build_rights, build_chess960, build_lookalikes;
Builder build_clocks, build_mates, build_material, build_repetition, build_game, build_marathon;

/* Takes away White's king moves, one by one, by attacking their squares. */
void stage_smother(Stage *stage);

#endif
