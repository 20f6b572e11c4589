#include "harness/rules/claims.h"

#include "harness/support/memory.h"

/* A third occurrence takes two cycles of four plies, and the last ply is still to come. */
enum { LEAST_CLOCK = 7 };

Claims claims_with_a_move(arb_game *game) {
    Claims claims = {arb_game_claims(game), 0};
    const uint32_t clock = arb_game_position(game)->halfmove_clock;
    arb_move_list legal = {.count = 0};
    if (clock + 1 >= ARB_FIFTY_MOVE_PLIES ||
        (clock >= LEAST_CLOCK && arb_game_length(game) >= LEAST_CLOCK))
        arb_legal_moves(arb_game_state(game), &legal);
    for (size_t i = 0; i < legal.count; i++) {
        if (!arb_game_play_legal(game, legal.moves[i], NULL))
            out_of_memory();
        claims.open |= arb_game_claims(game);
        if (arb_game_position(game)->halfmove_clock >= ARB_FIFTY_MOVE_PLIES)
            claims.moot |= ARB_CLAIM_FIFTY_MOVES;
        arb_game_undo(game);
    }
    claims.moot &= ~claims.open;
    return claims;
}
