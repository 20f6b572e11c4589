#include "harness/serve/served_game.h"

#include "harness/cases/edits.h"
#include "harness/cases/generate/pgn_text.h"
#include "harness/cases/main_line.h"
#include "harness/rules/history.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <stdlib.h>

ServedGame *served_game_new(const arb_backend *backend) {
    ServedGame *served = allocate(1, sizeof *served);
    const Case start = {.start = arb_start_position()};
    *served = (ServedGame){game_of(&start, backend), start.start, true};
    return served;
}

void served_game_free(ServedGame *served) {
    arb_game_free(served->game);
    free(served);
}

void served_game_restart(ServedGame *served, const arb_position *start) {
    served->start = *start;
    served->is_valid = arb_validate(start, NULL);
    if (served->is_valid)
        arb_game_restart(served->game, start);
}

const arb_position *served_game_position(const ServedGame *served) {
    return served->is_valid ? arb_game_position(served->game) : &served->start;
}

void served_game_edit(ServedGame *served, arb_square square, arb_piece piece) {
    arb_position position = *served_game_position(served);
    edit_board(&position, square, piece);
    served_game_restart(served, &position);
}

static Case case_played(const ServedGame *served) {
    Case played = {.start = served->start};
    for (size_t ply = 0; ply < arb_game_length(served->game); ply++)
        case_push(&played, arb_game_move(served->game, ply));
    return played;
}

static void replace_game(ServedGame *served, const Case *played) {
    arb_game *game = game_of(played, arb_game_state(served->game)->backend);
    arb_game_free(served->game);
    *served = (ServedGame){game, played->start, true};
}

void served_game_clone(ServedGame *served) {
    if (!served->is_valid)
        return;
    Case played = case_played(served);
    replace_game(served, &played);
    case_free(&played);
}

bool served_game_read_pgn(ServedGame *served, const char *pgn) {
    MainLine line;
    const bool is_read = main_line_read(pgn, false, arb_game_state(served->game)->backend, &line);
    if (is_read)
        replace_game(served, &line.played);
    main_line_free(&line);
    return is_read;
}

char *served_game_write_pgn(const ServedGame *served) {
    Case played = case_played(served);
    Text pgn = {0};
    pgn_compose(&played, "", &pgn);
    case_free(&played);
    return text_take(&pgn);
}
