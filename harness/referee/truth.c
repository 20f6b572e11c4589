#include "harness/referee/truth.h"

#include "harness/support/memory.h"

#include <stdlib.h>

/* A few hundredths of a second. */
enum { LONGEST_MATE = 5, MOST_NODES = 500000 };

bool is_checkmate(const arb_state *state) {
    return arb_in_check(state) && arb_count(state, 1) == 0;
}

arb_move find_mate_in_one(const arb_state *state) {
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    for (size_t i = 0; i < legal.count; i++) {
        arb_state next;
        arb_play(state, legal.moves[i], &next);
        if (is_checkmate(&next))
            return legal.moves[i];
    }
    return ARB_NO_MOVE;
}

/* Whether there is a mate within `plies`: given by the side to move if they are odd, else to it. */
static bool ends_in_mate(const arb_state *state, int plies, long *nodes_left) {
    if (plies == 0)
        return is_checkmate(state);
    const bool attacks = plies % 2;
    arb_move_list legal;
    arb_legal_moves(state, &legal);
    if (legal.count == 0)
        return !attacks && arb_in_check(state);
    for (size_t i = 0; i < legal.count && --*nodes_left > 0; i++) {
        arb_state next;
        arb_play(state, legal.moves[i], &next);
        if (ends_in_mate(&next, plies - 1, nodes_left) == attacks)
            return attacks;
    }
    return !attacks;
}

Proof prove_mate(const arb_state *state, long long moves) {
    if (llabs(moves) > LONGEST_MATE)
        return UNPROVED;
    long nodes_left = MOST_NODES;
    const bool mates =
        ends_in_mate(state, (int)(moves > 0 ? 2 * moves - 1 : -2 * moves), &nodes_left);
    return nodes_left <= 0 ? UNPROVED : mates ? PROVED_TRUE : PROVED_FALSE;
}

const Draw *draw_at(const arb_game *game) {
    static const Draw stalemate = {"stalemate", "stalemate", LAW_STALEMATE, false},
                      material = {"insufficient-material", "insufficient material",
                                  LAW_DEAD_POSITION, false},
                      repetition = {"repetition", "threefold repetition", LAW_THREEFOLD, true},
                      fifty = {"fifty-moves", "the fifty-move rule", LAW_FIFTY_MOVES, true};
    const arb_state *state = arb_game_state(game);
    if (arb_count(state, 1) == 0)
        return arb_in_check(state) ? NULL : &stalemate;
    if (arb_insufficient_material(arb_game_position(game)))
        return &material;
    const unsigned claims = arb_game_claims(game);
    return claims & ARB_CLAIM_THREEFOLD     ? &repetition
           : claims & ARB_CLAIM_FIFTY_MOVES ? &fifty
                                            : NULL;
}

const Draw *draw_after(arb_game *game, arb_move move) {
    if (!arb_game_play_legal(game, move, NULL))
        out_of_memory();
    const Draw *draw = draw_at(game);
    arb_game_undo(game);
    return draw;
}

int material_lead(const arb_position *position) {
    static const int values[] = {[ARB_PAWN] = 1, [ARB_KNIGHT] = 3, [ARB_BISHOP] = 3,
                                 [ARB_ROOK] = 5, [ARB_QUEEN] = 9,  [ARB_KING] = 0};
    int lead = 0;
    for (arb_square square = 0; square < 64; square++) {
        const arb_piece piece = position->board[square];
        lead += values[arb_type_of(piece)] * (arb_color_of(piece) == arb_turn(position) ? 1 : -1);
    }
    return lead;
}
