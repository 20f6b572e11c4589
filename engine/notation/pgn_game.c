/* The game that the reader builds. */
#include "engine/notation/pgn_reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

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

arb_pgn_problem *arb_pgn_warn(arb_pgn_reader *reader, uint64_t line_number, const char *format,
                              ...) {
    reader->game.warning_count += reader->game.warning_count < ARB_PGN_MAX_PROBLEMS;
    arb_pgn_problem *warning = &reader->warnings[reader->game.warning_count - 1];
    *warning = (arb_pgn_problem){
        .error.code = ARB_ERROR_SYNTAX, .line_number = line_number, .item = SIZE_MAX};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning->error.message, sizeof warning->error.message, format, arguments);
    va_end(arguments);
    return warning;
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

const char *arb_pgn_scanned_tag(const arb_pgn_reader *reader, const char *name, size_t length) {
    for (size_t i = 0; i < reader->game.tag_count; i++) {
        const char *known = reader->text.data + reader->tag_offsets[i].name;
        if (strncasecmp(known, name, length) == 0 && !known[length])
            return reader->text.data + reader->tag_offsets[i].value;
    }
    return NULL;
}

const arb_pgn_tag *arb_pgn_find_tag(const arb_pgn_game *game, const char *name) {
    for (size_t i = 0; i < game->tag_count; i++)
        if (strcasecmp(game->tags[i].name, name) == 0)
            return &game->tags[i];
    return NULL;
}
