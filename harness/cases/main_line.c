#include "harness/cases/main_line.h"

#include "harness/support/memory.h"

#include <string.h>

static bool take_main_line(const arb_pgn_game *game, MainLine *line) {
    int depth = 0;
    line->played.start = game->start;
    line->result = game->result;
    for (const arb_pgn_item *item = game->items; item < game->items + game->item_count; item++) {
        depth += (item->kind == ARB_PGN_BEGIN) - (item->kind == ARB_PGN_END);
        if (depth > 0 || (item->kind != ARB_PGN_MOVE && item->kind != ARB_PGN_UNPLAYED))
            continue;
        string_list_add(&line->written, item->text);
        if (item->kind == ARB_PGN_UNPLAYED || item->move == ARB_NO_MOVE) {
            line->problem = (arb_error){ARB_ERROR_ILLEGAL_MOVE, "it has a null move"};
            break;
        }
        case_push(&line->played, item->move);
    }
    if (game->problem_count > 0)
        line->problem = game->problems[0].error;
    return line->problem.code == ARB_OK;
}

bool main_line_read(const char *pgn, bool chess960, const arb_backend *backend, MainLine *line) {
    const arb_pgn_options options = {backend, chess960, true, ARB_ENGLISH};
    arb_input *input = arb_input_from_memory(pgn, strlen(pgn));
    arb_pgn_reader *reader = input ? arb_pgn_open(input, &options) : NULL;
    if (!reader)
        out_of_memory();
    const arb_pgn_game *game;
    while ((game = arb_pgn_next(reader)) && game->number == 0)
        continue;
    *line = (MainLine){0};
    if (!game)
        line->problem = (arb_error){ARB_ERROR_SYNTAX, "it holds no game"};
    const bool is_read = game && take_main_line(game, line);
    arb_pgn_close(reader);
    arb_input_free(input);
    return is_read;
}

void main_line_free(MainLine *line) {
    case_free(&line->played);
    string_list_free(&line->written);
}
