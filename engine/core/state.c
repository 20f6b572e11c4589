#include "engine/core/backend.h"

#include <arbiter/position.h>

#include <string.h>

const arb_backend *arb_backend_named(const char *name) {
    if (strcmp(name, "mailbox") == 0)
        return arb_mailbox();
    if (strcmp(name, "bitboard") == 0)
        return arb_bitboard();
    const arb_backend *path;
    for (size_t index = 0; (path = arb_bitboard_path(index)); index++)
        if (strcmp(name, path->name) == 0)
            break;
    return path;
}

const char *arb_backend_name(const arb_backend *backend) {
    return backend->name;
}

bool arb_load(arb_state *state, const arb_backend *backend, const arb_position *position,
              arb_error *error) {
    if (!arb_validate(position, error))
        return false;
    arb_load_valid(state, backend, position);
    return true;
}

void arb_load_valid(arb_state *state, const arb_backend *backend, const arb_position *position) {
    state->backend = backend;
    backend->load(state, position);
}

void arb_store(const arb_state *state, arb_position *position) {
    state->backend->store(state, position);
}

arb_piece arb_piece_on(const arb_state *state, arb_square square) {
    return state->backend->piece_on(state, square);
}

void arb_legal_moves(const arb_state *state, arb_move_list *list) {
    state->backend->legal_moves(state, list);
}

bool arb_is_legal(const arb_state *state, arb_move move) {
    arb_move_list list;
    arb_legal_moves(state, &list);
    for (size_t i = 0; i < list.count; i++)
        if (list.moves[i] == move)
            return true;
    return false;
}

void arb_play(const arb_state *state, arb_move move, arb_state *next) {
    next->backend = state->backend;
    state->backend->play(state, move, next);
}

bool arb_in_check(const arb_state *state) {
    return state->backend->in_check(state);
}

bool arb_can_capture_en_passant(const arb_state *state) {
    arb_move_list list;
    arb_legal_moves(state, &list);
    for (size_t i = 0; i < list.count; i++)
        if (arb_kind_of(list.moves[i]) == ARB_EN_PASSANT)
            return true;
    return false;
}

uint64_t arb_count(const arb_state *state, unsigned depth) {
    return state->backend->count(state, depth);
}
