/* The quick form: the proofs without search, then every line of play for as long as one side or
 * the other has next to no choice. */
#include "engine/game/winnable/proof.h"

#include <arbiter/winnable.h>

enum { MAX_POSITIONS = 192, FEW_MOVES = 3 };

typedef struct {
    arb_color winner;
    Board boards[MAX_POSITIONS];
    int count;
    uint8_t pending[MAX_POSITIONS];
    int pending_count;
} Walk;

/* False when there is no room. */
static bool add_board(Walk *walk, const Board *board) {
    for (int index = 0; index < walk->count; index++)
        if (board_equal(&walk->boards[index], board))
            return true;
    if (walk->count == MAX_POSITIONS)
        return false;
    walk->pending[walk->pending_count++] = (uint8_t)walk->count;
    walk->boards[walk->count++] = *board;
    return true;
}

/* Whether the move leaves a free choice of replies, and no proof. */
static bool opens_up(const Board *board, const arb_state *state, arb_move move, arb_color winner) {
    arb_state after;
    arb_play(state, move, &after);
    if (arb_count(&after, 1) <= FEW_MOVES)
        return false;
    Board next;
    arb_board_play(board, state, move, &next);
    return !arb_never_mates(&next, winner);
}

/* False when the winner mates here, or the play is too free to follow. */
static bool follow(Walk *walk, const Board *board, const arb_state *state) {
    arb_move_list list;
    arb_legal_moves(state, &list);
    if (list.count == 0)
        return board->turn == walk->winner || !arb_in_check(state);
    if (arb_never_mates(board, walk->winner))
        return true;
    for (size_t index = 0; index < list.count; index++) {
        if (list.count > FEW_MOVES && opens_up(board, state, list.moves[index], walk->winner))
            return false;
        Board next;
        arb_board_play(board, state, list.moves[index], &next);
        if (!add_board(walk, &next))
            return false;
    }
    return true;
}

static bool every_line_fails(const Board *board, const arb_state *start, arb_color winner) {
    Walk walk;
    walk.winner = winner;
    walk.boards[0] = *board;
    walk.count = 1;
    walk.pending_count = 0;
    if (!follow(&walk, board, start))
        return false;
    while (walk.pending_count > 0) {
        const Board *next = &walk.boards[walk.pending[--walk.pending_count]];
        arb_state state;
        arb_board_load(next, &state);
        if (!follow(&walk, next, &state))
            return false;
    }
    return true;
}

bool arb_proved_unwinnable(const arb_position *position, arb_color winner) {
    Board board;
    arb_state state;
    arb_board_from(&board, &state, position);
    return every_line_fails(&board, &state, winner);
}

bool arb_proved_dead(const arb_position *position) {
    Board board;
    arb_state state;
    arb_board_from(&board, &state, position);
    return every_line_fails(&board, &state, ARB_WHITE) &&
           every_line_fails(&board, &state, ARB_BLACK);
}
