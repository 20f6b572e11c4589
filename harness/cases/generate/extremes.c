#include "harness/cases/generate/extremes.h"

#include "harness/rules/board.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"
#include "harness/support/random.h"

#include <limits.h>

static void play(arb_game *game, arb_move move) {
    if (!arb_game_play_legal(game, move, NULL))
        out_of_memory();
}

/* Lower is calmer. */
static int unrest_after(arb_game *game, arb_move move, unsigned clock) {
    const arb_position *position = arb_game_position(game);
    const PlayKind wanted = position->halfmove_clock >= clock ? PLAY_PAWN_STEP : PLAY_QUIET;
    const PlayKind kind = play_kind(position, move);
    int unrest = kind == wanted ? 0 : kind == PLAY_QUIET ? 2000 : 1000;
    play(game, move);
    arb_move_list replies;
    arb_legal_moves(arb_game_state(game), &replies);
    unrest += 100 * (arb_in_check(arb_game_state(game)) + (arb_game_occurrences(game) > 1));
    unrest += replies.count == 0 ? 10000 : 0;
    for (size_t i = 0; i < replies.count; i++)
        unrest += play_kind(arb_game_position(game), replies.moves[i]) == PLAY_CAPTURE;
    arb_game_undo(game);
    return unrest;
}

void play_calmly(Case *game, size_t plies, unsigned clock) {
    const arb_position start = arb_start_position();
    case_reset(game, &start);
    arb_game *played = game_of(game, arb_bitboard());
    Random random = {1};
    while (game->length < plies && arb_count(arb_game_state(played), 1) > 0 &&
           arb_game_position(played)->halfmove_clock < clock + 8) {
        arb_move_list legal;
        arb_legal_moves(arb_game_state(played), &legal);
        const size_t first = (size_t)random_below(&random, (int)legal.count);
        arb_move calmest = ARB_NO_MOVE;
        int least = INT_MAX;
        for (size_t i = 0; i < legal.count && least > 0; i++) {
            const arb_move move = legal.moves[(first + i) % legal.count];
            const int unrest = unrest_after(played, move, clock);
            calmest = unrest < least ? move : calmest;
            least = unrest < least ? unrest : least;
        }
        play(played, calmest);
        case_push(game, calmest);
    }
    arb_game_free(played);
}

void set_up_fen(Case *game, const char *fen) {
    arb_position position;
    arb_fen_read(fen, ARB_STANDARD, &position, NULL, NULL);
    case_reset(game, &position);
}

void set_up_army(Case *game, arb_piece_type type, unsigned count, arb_color turn) {
    static const arb_square squares[LARGEST_ARMY] = {1, 8, 9, 2, 16, 10, 17, 18, 3, 11};
    set_up_fen(game, "6bk/6pp/8/8/8/8/8/K7 w - - 0 90");
    game->start.turn = (uint8_t)turn;
    for (unsigned i = 0; i < count; i++)
        game->start.board[squares[i]] = arb_piece_of(ARB_WHITE, type);
}

uint64_t count_ordinary_moves(const arb_position *position) {
    arb_state state;
    return arb_load(&state, arb_bitboard(), position, NULL) && arb_is_ordinary(position, NULL)
               ? arb_count(&state, 1)
               : 0;
}

/* From Petrović's record position, pieces are moved or taken off until the count is right. */
void set_up_wide_position(Case *game, unsigned moves) {
    set_up_fen(game, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 90");
    Random random = {moves};
    for (uint64_t count = MOST_LEGAL_MOVES; count != moves;) {
        arb_position next = game->start;
        const int from = random_below(&random, 64), to = random_below(&random, 64);
        if (!color_is_on(&next, (arb_square)from, ARB_WHITE) || next.board[to])
            continue;
        next.board[to] = count > moves + 30 ? ARB_NO_PIECE : next.board[from];
        next.board[from] = ARB_NO_PIECE;
        const uint64_t next_count = count_ordinary_moves(&next);
        if (next_count >= moves && next_count <= count + 2) {
            game->start = next;
            count = next_count;
        }
    }
}
