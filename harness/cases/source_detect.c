/* Telling a file's format from its first lines. */
#include "harness/cases/source_reader.h"
#include "harness/cases/suite_entry.h"

#include <string.h>

enum { MOST_LINES = 1000, LINES_TO_CONFIRM_MOVES = 12, OPENING_SIZE = 64 };

/* An object's first key, perhaps in an array; a PGN comment starts with a brace too. */
static bool opens_json(arb_input *input) {
    char opening[OPENING_SIZE] = "";
    size_t length = 0;
    const char *line;
    while ((length == 0 || strchr("[{", *opening)) && length + 1 < OPENING_SIZE &&
           arb_input_next(input, &line, NULL) == ARB_INPUT_LINE)
        for (line = is_json_remark(line) ? "" : line; *line && length + 1 < OPENING_SIZE; line++)
            if (*line != ' ' && *line != '\t')
                opening[length++] = *line;
    const char *object = opening + (*opening == '[');
    const char *key_end = starts_with(object, "{\"") ? strchr(object + 2, '"') : NULL;
    return key_end && key_end[1] == ':';
}

static bool is_row_of_games(const Header *header, const char *line) {
    if (!header->is_of_games || !strchr(line, header->delimiter))
        return false;
    for (size_t i = 0; i < header->count && line; i++) {
        const Span cell = suite_next_cell(&line, header->delimiter);
        if (header->columns[i].role == COLUMN_MOVES)
            return arb_pgn_opens_game(cell.text);
    }
    return false;
}

/* A title can look like moves ("1. Perft"), so those decide only if no position follows. */
static const Format *text_format(arb_input *input) {
    int lines = 0, lines_since_moves = 0;
    Header header = {0};
    const char *line;
    while (lines < MOST_LINES && lines_since_moves < LINES_TO_CONFIRM_MOVES &&
           arb_input_next(input, &line, NULL) == ARB_INPUT_LINE) {
        line += strspn(line, " \t");
        if (suite_is_blank_or_comment(line))
            continue;
        const char *position = suite_find_position(line);
        const char *comment = strchr(line, '{');
        if (line[*line == '"'] == '[' && (strchr(line + 1, '"') || strstr(line, "“")))
            return &pgn_format;
        if (position && (!comment || comment > position))
            return &suite_format;
        if (is_row_of_games(&header, line))
            return &suite_format;
        if (header_read(&header, line))
            continue;
        lines++;
        lines_since_moves += lines_since_moves > 0 || arb_pgn_opens_game(line);
        if (comment && (comment == line || lines_since_moves > 0))
            return &pgn_format;
    }
    return lines_since_moves > 0 ? &pgn_format : NULL;
}

const Format *source_detect_format(arb_input *input) {
    arb_input_mark(input);
    const bool is_json = opens_json(input);
    arb_input_rewind(input);
    if (is_json)
        return &json_format;
    arb_input_mark(input);
    const Format *format = text_format(input);
    arb_input_rewind(input);
    return format;
}
