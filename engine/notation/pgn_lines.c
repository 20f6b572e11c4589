/* The scanner's cursor: blanks, lines, and looking ahead. */
#include "engine/notation/pgn_reader.h"

#include <string.h>

/* Also commas between moves, and the no-break and zero-width spaces of text from web pages. */
static size_t blank_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return bytes[0] == ' ' || bytes[0] == '\t' || bytes[0] == ',';
    if (bytes[0] == 0xC2)
        return bytes[1] == 0xA0 ? 2 : 0;
    return bytes[0] == 0xE2 && bytes[1] == 0x80 && (bytes[2] <= 0x8B || bytes[2] == 0xAF) ? 3 : 0;
}

const char *arb_pgn_skip_blanks(const char *text) {
    for (size_t length; (length = blank_length(text)) > 0;)
        text += length;
    return text;
}

/* A spreadsheet saves [Event "x"] as "[Event ""x""]", and quotes lines with commas too. */
static void unquote_line(arb_pgn_reader *reader) {
    const char *at = reader->at + 1;
    reader->has_quoted_lines |= *at == '[' && strstr(at, "\"\"]\"");
    if (!reader->has_quoted_lines || !arb_buffer_reserve(&reader->line, strlen(reader->at)))
        return;
    char *out = reader->line.data;
    for (; *at; at++)
        if (*at != '"' || at[1] == '"')
            *out++ = *(at += *at == '"');
    *out = '\0';
    reader->at = reader->line.data;
    reader->owns_line = true;
}

bool arb_pgn_next_line(arb_pgn_reader *reader) {
    arb_error error;
    const arb_input_result result = arb_input_next(reader->input, &reader->at, &error);
    reader->line_number = arb_input_line_number(reader->input);
    reader->at_line_start = true;
    reader->owns_line = false;
    if (result == ARB_INPUT_END) {
        reader->at = NULL;
    } else if (result != ARB_INPUT_LINE) {
        arb_pgn_spoil(reader, reader->line_number, error.code, "%s", error.message);
        reader->at = "";
    } else if (*reader->at == '"') {
        unquote_line(reader);
    }
    return reader->at != NULL;
}

/* Puts `text` after the first `kept` bytes of the reader's own line. */
static bool store_line(arb_pgn_reader *reader, size_t kept, const char *text) {
    const size_t size = strlen(text) + 1;
    reader->owns_line = arb_buffer_reserve(&reader->line, kept + size);
    if (reader->owns_line)
        memcpy(reader->line.data + kept, text, size);
    else
        arb_pgn_spoil(reader, reader->line_number, ARB_ERROR_MEMORY, "no memory for a line");
    reader->at = reader->owns_line ? reader->line.data : "";
    return reader->owns_line;
}

void arb_pgn_look_ahead(arb_pgn_reader *reader) {
    if (!reader->owns_line)
        store_line(reader, 0, reader->at);
    arb_input_mark(reader->input);
}

void arb_pgn_join_line(arb_pgn_reader *reader) {
    if (!reader->owns_line && !store_line(reader, 0, reader->at))
        return;
    const size_t length = strlen(reader->at);
    memmove(reader->line.data, reader->at, length + 1);
    reader->at = reader->line.data;
    const char *line;
    if (arb_input_next(reader->input, &line, NULL) == ARB_INPUT_LINE &&
        store_line(reader, length + 1, line))
        reader->line.data[length] = ' ';
    reader->line_number = arb_input_line_number(reader->input);
}
