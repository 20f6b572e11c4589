/* Building a case piece by piece. Themes build for White; the generator swaps colours later.
 * A placement that does not fit is left out, which only makes the case another one. */
#ifndef HARNESS_CASES_GENERATE_STAGE_H
#define HARNESS_CASES_GENERATE_STAGE_H

#include "harness/rules/board.h"
#include "harness/rules/case.h"
#include "harness/support/random.h"

enum { MAX_CUES = 16 };

/* A move to be played; from ARB_NO_SQUARE, any move that leaves the scene alone. */
typedef struct {
    arb_square from, to;
} Cue;

typedef struct {
    Random *random;
    arb_position position;
    uint64_t kept; /* squares that bystanders and waiting moves keep away from */
    Cue cues[MAX_CUES];
    size_t cue_count;
    size_t longest_game; /* in plies */
} Stage;

Stage stage_new(Random *random);

int stage_pick(Stage *stage, int least, int most);
bool stage_one_in(Stage *stage, int chances);
arb_piece_type stage_pick_type(Stage *stage, arb_piece_type least, arb_piece_type most);
arb_color stage_pick_color(Stage *stage);
arb_square stage_pick_square(Stage *stage);

/* A queen, or the other piece that moves in that direction. */
arb_piece_type stage_pick_slider(Stage *stage, int direction);

void stage_keep(Stage *stage, arb_square square);

/* These four return where the piece now stands, or ARB_NO_SQUARE. */
arb_square stage_put(Stage *stage, arb_square square, arb_color color, arb_piece_type type);
arb_square stage_put_anywhere(Stage *stage, arb_color color, arb_piece_type type);
/* Somewhere in that direction from `from`, with a free line between them. */
arb_square stage_put_along(Stage *stage, arb_square from, int direction, arb_color color,
                           arb_piece_type type);
/* So that it attacks `target`. */
arb_square stage_aim(Stage *stage, arb_square target, arb_color color, arb_piece_type type);

/* Puts the king of `color` and an enemy slider on a line through `square`, on opposite sides. */
void stage_skewer(Stage *stage, arb_square square, int direction, arb_color color);

/* King and rook on their standard squares, with the right and a free way between them. */
void stage_allow_castling(Stage *stage, arb_color color, arb_wing wing);

void stage_cue(Stage *stage, arb_square from, arb_square to);
void stage_wait(Stage *stage);

void stage_add_kings(Stage *stage);

/* Pieces of the starting set on free squares, none of which gives check. */
void stage_add_bystanders(Stage *stage, int count);

/* Adds missing kings and plays the cues. False unless that gives an ordinary case. */
bool stage_play_bare(Stage *stage, Case *test_case);

/* The same, among a random number of bystanders. */
bool stage_play(Stage *stage, Case *test_case);

#endif
