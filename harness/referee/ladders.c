#include "harness/referee/ladders.h"

#include "harness/rules/board.h"
#include "harness/support/memory.h"
#include "harness/support/random.h"

enum { MOST_LEGAL_MOVES = 218 };

/* An engine that drops the last moves shows it only if it then moves for the wrong side, so a rung
 * has a game for each side. */
static void make_long_game(const Ladder *ladder, unsigned plies, unsigned variant, Case *game) {
    (void)ladder;
    game->length = plies - variant;
}

static void set_up(Case *game, const char *fen) {
    arb_position position;
    arb_fen_read(fen, ARB_STANDARD, &position, NULL, NULL);
    case_reset(game, &position);
}

/* Packed together, so that they have few moves. */
static void make_army(const Ladder *ladder, unsigned count, unsigned variant, Case *game) {
    static const arb_square squares[] = {1, 8, 9, 2, 16, 10, 17, 18, 3, 11};
    set_up(game,
           variant & 1 ? "6bk/6pp/8/8/8/8/8/K7 b - - 0 90" : "6bk/6pp/8/8/8/8/8/K7 w - - 0 90");
    for (unsigned i = 0; i < count; i++)
        game->start.board[squares[i]] = arb_piece_of(ARB_WHITE, ladder->piece);
    if (variant & 2)
        case_swap_colors(game);
}

static uint64_t count_moves(const arb_position *position) {
    arb_state state;
    return arb_load(&state, arb_bitboard(), position, NULL) && arb_is_ordinary(position, NULL)
               ? arb_count(&state, 1)
               : 0;
}

/* From Petrović's record position, pieces are moved or taken off until the count is right. */
static void make_wide_position(const Ladder *ladder, unsigned moves, unsigned variant, Case *game) {
    (void)ladder;
    set_up(game, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 90");
    Random random = {moves};
    for (uint64_t count = MOST_LEGAL_MOVES; count != moves;) {
        arb_position next = game->start;
        const int from = random_below(&random, 64), to = random_below(&random, 64);
        if (!color_is_on(&next, (arb_square)from, ARB_WHITE) || next.board[to])
            continue;
        next.board[to] = count > moves + 30 ? ARB_NO_PIECE : next.board[from];
        next.board[from] = ARB_NO_PIECE;
        const uint64_t next_count = count_moves(&next);
        if (next_count >= moves && next_count <= count + 2) {
            game->start = next;
            count = next_count;
        }
    }
    if (variant)
        case_swap_colors(game);
}

static void make_late_position(const Ladder *ladder, unsigned number, unsigned variant,
                               Case *game) {
    (void)ladder;
    set_up(game, "6k1/5pp1/7p/8/8/7P/1R3PP1/6K1 w - - 0 1");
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
                                              [SAFE_MOVES] = count_moves(&end),
                                              [SAFE_MOVE_NUMBER] = game->start.fullmove_number};
    return (unsigned)measures[ladder->measure];
}
