#include "harness/cases/case.h"

#include "harness/support/memory.h"

#include <arbiter/position.h>
#include <arbiter/uci.h>

#include <stdlib.h>
#include <string.h>

void case_reset(Case *line, const arb_position *start) {
    line->start = *start;
    line->length = 0;
}

void case_push(Case *line, arb_move move) {
    line->moves = grow(line->moves, &line->capacity, line->length + 1, sizeof *line->moves);
    line->moves[line->length++] = move;
}

void case_copy(Case *copy, const Case *line) {
    if (copy == line)
        return;
    case_reset(copy, &line->start);
    if (line->length == 0)
        return;
    copy->moves = grow(copy->moves, &copy->capacity, line->length, sizeof *copy->moves);
    memcpy(copy->moves, line->moves, line->length * sizeof *line->moves);
    copy->length = line->length;
}

void case_free(Case *line) {
    free(line->moves);
    *line = (Case){0};
}

void case_state_at(const Case *line, size_t plies, const arb_backend *backend, arb_state *state) {
    arb_load_valid(state, backend, &line->start);
    for (size_t ply = 0; ply < plies; ply++)
        arb_play(state, line->moves[ply], state);
}

arb_position case_position_at(const Case *line, size_t plies) {
    arb_position position = line->start;
    if (plies > 0) {
        arb_state state;
        case_state_at(line, plies, arb_bitboard(), &state);
        arb_store(&state, &position);
    }
    return position;
}

arb_position case_end(const Case *line) {
    return case_position_at(line, line->length);
}

void case_swap_colors(Case *line) {
    line->start = arb_swap_colors(&line->start);
    for (size_t ply = 0; ply < line->length; ply++)
        line->moves[ply] ^= arb_move_of(56, 56, ARB_NORMAL);
}

bool case_is_from_start(const Case *line) {
    const arb_position start = arb_start_position();
    return memcmp(&line->start, &start, sizeof start) == 0;
}

char *case_fen(const Case *line, char text[ARB_FEN_SIZE]) {
    return arb_fen_write_as(&line->start, ARB_EP_ALWAYS, ARB_RIGHTS_FILES, text);
}

void case_add_moves(const Case *line, Text *text) {
    for (size_t ply = 0; ply < line->length; ply++) {
        char move[ARB_UCI_SIZE];
        text_add(text, ply ? " " : "");
        text_add(text, arb_uci_write(line->moves[ply], line->start.chess960, move));
    }
}
