/* The reader's life, and the game that it builds. */
#include "engine/notation/pgn_reader.h"

#include <arbiter/position.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
        free(reader->unquoted.data);
    }
    free(reader);
}

void arb_pgn_add_problem(arb_pgn_reader *reader, const arb_pgn_problem *problem) {
    if (reader->game.problem_count < ARB_PGN_MAX_PROBLEMS)
        reader->problems[reader->game.problem_count++] = *problem;
}

void arb_pgn_spoil(arb_pgn_reader *reader, uint64_t line_number, arb_error_code code,
                   const char *format, ...) {
    if (reader->is_spoilt)
        return;
    reader->is_spoilt = true;
    arb_pgn_problem problem = {.error.code = code, .line_number = line_number, .item = SIZE_MAX};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.error.message, sizeof problem.error.message, format, arguments);
    va_end(arguments);
    arb_pgn_add_problem(reader, &problem);
}

static inline bool make_room(arb_pgn_reader *reader, arb_buffer *buffer, size_t more,
                             size_t limit) {
    const bool fits = buffer->length + more <= limit;
    if (fits && arb_buffer_reserve(buffer, more))
        return true;
    arb_pgn_spoil(reader, reader->line_number, fits ? ARB_ERROR_MEMORY : ARB_ERROR_LIMIT,
                  "the game is too long: the limits are %d moves and comments, %d MB, and memory",
                  ARB_PGN_MAX_ITEMS, ARB_PGN_MAX_TEXT >> 20);
    return false;
}

static inline uint32_t add_text(arb_pgn_reader *reader, const char *text, size_t length) {
    if (!make_room(reader, &reader->text, length + 1, ARB_PGN_MAX_TEXT))
        return 0;
    const size_t offset = reader->text.length;
    memcpy(reader->text.data + offset, text, length);
    reader->text.data[offset + length] = '\0';
    reader->text.length += length + 1;
    return (uint32_t)offset;
}

uint32_t arb_pgn_add_text(arb_pgn_reader *reader, const char *text, size_t length) {
    return add_text(reader, text, length);
}

void arb_pgn_extend_text(arb_pgn_reader *reader, const char *text, size_t length) {
    if (reader->is_spoilt || !make_room(reader, &reader->text, length, ARB_PGN_MAX_TEXT))
        return;
    reader->text.length--;
    arb_pgn_add_text(reader, text, length);
}

arb_pgn_item *arb_pgn_add_item(arb_pgn_reader *reader, arb_pgn_kind kind, const char *text,
                               size_t length) {
    if (reader->is_spoilt)
        return NULL;
    const uint32_t offset = add_text(reader, text, length);
    if (reader->is_spoilt ||
        !make_room(reader, &reader->items, sizeof(arb_pgn_item),
                   ARB_PGN_MAX_ITEMS * sizeof(arb_pgn_item)) ||
        !make_room(reader, &reader->details, sizeof(arb_pgn_detail), SIZE_MAX))
        return NULL;
    reader->items.length += sizeof(arb_pgn_item);
    reader->details.length += sizeof(arb_pgn_detail);
    const size_t index = reader->game.item_count++;
    arb_pgn_details(reader)[index] = (arb_pgn_detail){.text = offset};
    arb_pgn_item *item = &arb_pgn_items(reader)[index];
    *item = (arb_pgn_item){.line_number = reader->line_number, .kind = (uint8_t)kind};
    return item;
}

static void begin_game(arb_pgn_reader *reader) {
    reader->game = (arb_pgn_game){.tags = reader->tags, .problems = reader->problems};
    reader->game.start = reader->game.end = arb_start_position();
    reader->items.length = reader->details.length = reader->text.length = 0;
    reader->depth = reader->move_count = reader->moves_on_first_line = 0;
    reader->has_tags = reader->has_movetext = reader->has_numbers = false;
    reader->has_ended = reader->is_spoilt = false;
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
    return &reader->game;
}
