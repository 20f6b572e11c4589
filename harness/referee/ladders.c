#include "harness/referee/ladders.h"

#include "harness/cases/generate/extremes.h"
#include "harness/rules/board.h"
#include "harness/support/memory.h"

/* An engine that drops the last moves shows it only if it then moves for the wrong side, so a rung
 * has a game for each side. */
static void make_long_game(const Ladder *ladder, unsigned plies, unsigned variant, Case *game) {
    (void)ladder;
    game->length = plies - variant;
}

static void make_army(const Ladder *ladder, unsigned count, unsigned variant, Case *game) {
    set_up_army(game, ladder->piece, count, variant & 1 ? ARB_BLACK : ARB_WHITE);
    if (variant & 2)
        case_swap_colors(game);
}

static void make_wide_position(const Ladder *ladder, unsigned moves, unsigned variant, Case *game) {
    (void)ladder;
    set_up_wide_position(game, moves);
    if (variant)
        case_swap_colors(game);
}

static void make_late_position(const Ladder *ladder, unsigned number, unsigned variant,
                               Case *game) {
    (void)ladder;
    set_up_fen(game, "6k1/5pp1/7p/8/8/7P/1R3PP1/6K1 w - - 0 1");
    if (variant)
        case_swap_colors(game);
    game->start.fullmove_number = number;
}

static const Ladder ladders[] = {
    {"plies", SAFE_PLIES, 4, 300, 0, 2, ARB_NO_TYPE, make_long_game, "searches games of at most",
     "plies"},
    {"pieces", SAFE_PIECES, 1, 2, 9, 4, ARB_QUEEN, make_army, "searches with at most",
     "queens a side"},
    {"pieces", SAFE_PIECES, 2, 2, 10, 4, ARB_ROOK, make_army, "searches with at most",
     "rooks a side"},
    {"pieces", SAFE_PIECES, 2, 2, 10, 4, ARB_KNIGHT, make_army, "searches with at most",
     "knights a side"},
    {"pieces", SAFE_PIECES, 2, 2, 10, 4, ARB_BISHOP, make_army, "searches with at most",
     "bishops a side"},
    {"moves", SAFE_MOVES, 40, 80, MOST_LEGAL_MOVES, 2, ARB_NO_TYPE, make_wide_position,
     "searches positions with at most", "legal moves"},
    {"move-number", SAFE_MOVE_NUMBER, 1, 150, 5000, 2, ARB_NO_TYPE, make_late_position,
     "searches from a FEN up to move number", ""},
};

const Ladder *ladder_at(size_t index) {
    return index < COUNT_OF(ladders) ? &ladders[index] : NULL;
}

unsigned ladder_measure(const Ladder *ladder, const Case *game) {
    const arb_position end = case_end(game);
    const unsigned white = count_of_piece(&end, arb_piece_of(ARB_WHITE, ladder->piece));
    const unsigned black = count_of_piece(&end, arb_piece_of(ARB_BLACK, ladder->piece));
    const uint64_t measures[SAFE_MEASURES] = {[SAFE_PLIES] = game->length,
                                              [SAFE_PIECES] = white > black ? white : black,
                                              [SAFE_MOVES] = count_ordinary_moves(&end),
                                              [SAFE_MOVE_NUMBER] = game->start.fullmove_number};
    return (unsigned)measures[ladder->measure];
}
