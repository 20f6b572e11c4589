/* The reader's life, and the steps that it takes for each game. */
#include "engine/notation/pgn_reader.h"

#include <arbiter/position.h>

arb_pgn_reader *arb_pgn_open(arb_input *input, const arb_pgn_options *options) {
    arb_pgn_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->input = input;
        reader->options = options ? *options : (arb_pgn_options){0};
        if (!reader->options.backend)
            reader->options.backend = arb_bitboard();
    }
    return reader;
}

void arb_pgn_close(arb_pgn_reader *reader) {
    if (reader) {
        free(reader->items.data);
        free(reader->details.data);
        free(reader->text.data);
        free(reader->line.data);
    }
    free(reader);
}

static void begin_game(arb_pgn_reader *reader) {
    if (reader->game.number)
        reader->last_had_result = reader->game.result_line_number > 0;
    reader->lines[0] = (arb_pgn_line){0};
    reader->remark_end = reader->numbered_ply = 0;
    reader->game = (arb_pgn_game){
        .tags = reader->tags, .warnings = reader->warnings, .problems = reader->problems};
    reader->game.start = reader->game.end = arb_start_position();
    reader->items.length = reader->details.length = reader->text.length = 0;
    reader->depth = reader->move_count = reader->moves_on_first_line = 0;
    reader->has_tags = reader->has_movetext = reader->has_numbers = false;
    reader->has_repeats = reader->has_ended = reader->is_spoilt = false;
}

static void point_at_text(arb_pgn_reader *reader) {
    for (size_t i = 0; i < reader->game.tag_count; i++) {
        reader->tags[i].name = reader->text.data + reader->tag_offsets[i].name;
        reader->tags[i].value = reader->text.data + reader->tag_offsets[i].value;
    }
    reader->game.items = arb_pgn_items(reader);
    for (size_t i = 0; i < reader->game.item_count; i++)
        arb_pgn_items(reader)[i].text = reader->text.data + arb_pgn_details(reader)[i].text;
}

const arb_pgn_game *arb_pgn_next(arb_pgn_reader *reader) {
    begin_game(reader);
    if (!arb_pgn_scan(reader))
        return NULL;
    point_at_text(reader);
    if (reader->has_tags || reader->has_movetext) {
        reader->game.number = ++reader->game_count;
        arb_pgn_set_up(reader);
    }
    if (reader->is_spoilt)
        reader->game.item_count = 0;
    else if (reader->game.number)
        arb_pgn_replay(reader);
    if (reader->game.warning_count > 0) {
        reader->game.guess = reader->warnings[0].error.message;
        reader->game.guess_line_number = reader->warnings[0].line_number;
    }
    return &reader->game;
}
