/* Holding a recorded game's end and result to the Laws. */
#ifndef HARNESS_CASES_GAME_RESULT_H
#define HARNESS_CASES_GAME_RESULT_H

#include "harness/cases/source_reader.h"

/* Queues faults and warnings about `game`, whose whole main line is `test_case`. */
void judge_game_result(Source *source, const arb_pgn_game *game, const Case *test_case);

#endif
