/* What a backend provides. Each keeps its own encoding in arb_state.encoding, and the callers in
 * state.c set arb_state.backend. The contracts are those of <arbiter/state.h>. */
#ifndef ENGINE_CORE_BACKEND_H
#define ENGINE_CORE_BACKEND_H

#include <arbiter/state.h>

/* Eight queens, or two pawns with four promotions each. */
enum { ARB_MAX_ARRIVALS = 8 };
enum { ARB_IDENTITY_WORDS = 5, ARB_MOST_AT_ONCE = 32 };

struct arb_backend {
    const char *name;
    /* Validation loads positions with the side not to move in check, to ask in_check. */
    void (*load)(arb_state *state, const arb_position *position);
    void (*store)(const arb_state *state, arb_position *position);
    arb_piece (*piece_on)(const arb_state *state, arb_square square);
    void (*legal_moves)(const arb_state *state, arb_move_list *list);
    void (*play)(const arb_state *state, arb_move move, arb_state *next);
    bool (*in_check)(const arb_state *state);
    uint64_t (*count)(const arb_state *state, unsigned depth);
    /* Optional: a quick way to those legal moves that take a piece of `type` to `to`, castling
     * aside. Returns how many there are. */
    size_t (*moves_to)(const arb_state *state, arb_piece_type type, arb_square to,
                       arb_move moves[ARB_MAX_ARRIVALS]);

    /* Optional, to speed up the table of arb_perft. States with equal words have equal counts. */
    void (*identify)(const arb_state *state, uint64_t words[ARB_IDENTITY_WORDS]);
    /* Optional: `count` at depth 2, for up to ARB_MOST_AT_ONCE states. */
    void (*count_two_plies)(const arb_state *const states[], size_t how_many, uint64_t counts[]);
};

#endif
