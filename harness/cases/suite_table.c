/* Rows whose columns a header line names. */
#include "harness/cases/suite_entry.h"
#include "harness/support/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    ColumnRole role;
} known_names[] = {
    {"fen", COLUMN_FEN},
    {"epd", COLUMN_FEN},
    {"position", COLUMN_FEN},
    {"fenstring", COLUMN_FEN},
    {"moves", COLUMN_MOVES},
    {"depth", COLUMN_DEPTH},
    {"d", COLUMN_DEPTH},
    {"ply", COLUMN_DEPTH},
    {"plies", COLUMN_DEPTH},
    {"nodes", COLUMN_NODES},
    {"count", COLUMN_NODES},
    {"nodecount", COLUMN_NODES},
    {"perft", COLUMN_NODES},
    {"expected", COLUMN_NODES},
    {"expectednodes", COLUMN_NODES},
    {"perftdepth", COLUMN_DEPTH},
    {"nodesd", COLUMN_NODES},
    {"nodesdepth", COLUMN_NODES},
    {"nodesatdepth", COLUMN_NODES},
    {"", COLUMN_LABEL},
    {"id", COLUMN_LABEL},
    {"no", COLUMN_LABEL},
    {"number", COLUMN_LABEL},
    {"index", COLUMN_LABEL},
    {"name", COLUMN_LABEL},
};

/* A name's letters give its role; one number in it, as in "D3" or "perft(3)", makes it a count. */
static Column column_named(Span cell) {
    Column column = {COLUMN_OTHER, 0, ""};
    snprintf(column.name, sizeof column.name, "%.*s", QUOTED(cell));
    char letters[sizeof column.name] = "";
    size_t length = 0;
    for (const char *at = column.name; *at; at++)
        if (isalpha((unsigned char)*at))
            letters[length++] = (char)tolower((unsigned char)*at);
    for (size_t i = 0; i < COUNT_OF(known_names); i++)
        if (strcmp(letters, known_names[i].name) == 0)
            column.role = known_names[i].role;
    const char *digits = strpbrk(column.name, DIGITS);
    if (!digits)
        return column;
    char *end;
    const unsigned long depth = strtoul(digits, &end, 10);
    const bool names_count = column.role == COLUMN_DEPTH || column.role == COLUMN_NODES || !length;
    const bool is_count = names_count && depth <= MAX_PUBLISHED_COUNTS && !strpbrk(end, DIGITS);
    column.role = is_count ? COLUMN_COUNT : COLUMN_OTHER;
    column.depth = (unsigned)depth;
    return column;
}

bool header_read(Header *header, const char *line) {
    Header read = {.delimiter = line[strcspn(line, DELIMITERS)]};
    bool has_fen = false;
    int named = 0;
    while (line && read.count < MAX_COLUMNS) {
        Column *column = &read.columns[read.count++];
        *column = column_named(suite_next_cell(&line, read.delimiter));
        has_fen |= column->role == COLUMN_FEN;
        named += column->role >= COLUMN_MOVES && isalpha((unsigned char)*column->name);
    }
    if (!has_fen && named < 2)
        return false;
    *header = read;
    if (header->count == 1)
        header->count = 0;
    return true;
}

typedef struct {
    Span depth, nodes;
} Pair;

static bool read_text(Entry *entry, Span cell, bool (*read)(Entry *entry, const char *text)) {
    char *text = format_string("%.*s", (int)cell.length, cell.text);
    const char *position = read == entry_read ? suite_find_position(text) : NULL;
    const bool ok = read(entry, position ? position : text);
    free(text);
    return ok;
}

static bool read_cell(Entry *entry, const Column *column, Span cell, Pair *pair) {
    if (entry_find_count(cell) && column->role != COLUMN_MOVES)
        return read_text(entry, cell, entry_read_operations);
    if (column->role == COLUMN_COUNT)
        return entry_add_count(entry, column->depth, cell);
    if (column->role == COLUMN_MOVES)
        return entry_play(entry, cell);
    if (column->role == COLUMN_DEPTH || column->role == COLUMN_NODES) {
        Span *half = column->role == COLUMN_DEPTH ? &pair->depth : &pair->nodes;
        if (half->length > 0)
            return ENTRY_FAIL(entry, "the column '%s' repeats another", column->name);
        *half = cell;
    } else if (column->role == COLUMN_OTHER && suite_is_numeric(cell)) {
        entry_warn_of_number(entry, (Span){column->name, strlen(column->name)});
    }
    return true;
}

static bool add_pair(Entry *entry, Pair pair) {
    if (pair.depth.length == 0 && pair.nodes.length == 0)
        return true;
    uint64_t depth;
    if (suite_read_count(pair.depth, true, &depth))
        return ENTRY_FAIL(entry,
                          "the count '%.*s' needs a whole number in a 'depth' column, not '%.*s'",
                          QUOTED(pair.nodes), QUOTED(pair.depth));
    return entry_add_count(entry, depth < UINT16_MAX ? (unsigned)depth : UINT16_MAX, pair.nodes);
}

/* Wherever the position stands; if nowhere, the cell in which it should. */
static Span position_cell(const Header *header, const char *line) {
    const char *position = suite_find_position(line);
    Span chosen = {line, 0};
    for (size_t i = 0; line; i++) {
        const Span cell = suite_next_cell(&line, header->delimiter);
        if (position && position >= cell.text && position < cell.text + cell.length)
            return cell;
        if (i < header->count && header->columns[i].role == COLUMN_FEN)
            chosen = cell;
    }
    return chosen;
}

bool entry_read_row(Entry *entry, const Header *header, const char *line) {
    const Span position = position_cell(header, line);
    if (!read_text(entry, position, entry_read))
        return false;
    Pair pair = {{"", 0}, {"", 0}};
    for (size_t i = 0; line; i++) {
        const Span cell = suite_next_cell(&line, header->delimiter);
        if (cell.length == 0 || cell.text == position.text)
            continue;
        const bool is_named = i < header->count && (i == 0 || *header->columns[i].name);
        if (!is_named && suite_is_numeric(cell))
            return ENTRY_FAIL(entry, "'%.*s' is in column %zu, which the header does not name",
                              QUOTED(cell), i + 1);
        if (is_named ? !read_cell(entry, &header->columns[i], cell, &pair)
                     : !read_text(entry, cell, entry_read_operations))
            return false;
    }
    return add_pair(entry, pair);
}
