/* Rows whose columns a header line names. */
#include "harness/cases/suite_entry.h"
#include "harness/support/memory.h"

#include <arbiter/position.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* By their letters alone, in lower case. */
static const char *const known_names[] = {
    [COLUMN_FEN] = " fen epd position fenstring ",
    [COLUMN_MOVES] = " moves pgn movetext ",
    [COLUMN_DEPTH] = " depth d ply plies perftdepth ",
    [COLUMN_NODES] = (" nodes count counts nodecount perft expected expectednodes leaves leafnodes "
                      "totalnodes nodesd nodesdepth nodesatdepth "),
    [COLUMN_LABEL] = "  id no number index name ",
};

/* A name's letters give its role; one number in it, as in "D3" or "perft(3)", makes it a count. */
Column column_named(Span cell) {
    Column column = {COLUMN_OTHER, 0, ""};
    snprintf(column.name, sizeof column.name, "%.*s", QUOTED(cell));
    char letters[sizeof column.name + 2] = " ";
    size_t length = 0;
    for (const char *at = column.name; *at; at++)
        if (isalpha((unsigned char)*at))
            letters[++length] = (char)tolower((unsigned char)*at);
    letters[length + 1] = ' ';
    for (size_t role = 0; role < COUNT_OF(known_names); role++)
        if (known_names[role] && strstr(known_names[role], letters))
            column.role = (ColumnRole)role;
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
    bool has_fen = false, has_moves = false;
    int named = 0;
    while (line && read.count < MAX_COLUMNS) {
        Column *column = &read.columns[read.count++];
        *column = column_named(suite_next_cell(&line, read.delimiter));
        /* A table may give its moves in several notations. */
        if (column->role == COLUMN_MOVES && has_moves)
            column->role = COLUMN_LABEL;
        has_fen |= column->role == COLUMN_FEN;
        has_moves |= column->role == COLUMN_MOVES;
        named += column->role >= COLUMN_MOVES && isalpha((unsigned char)*column->name);
    }
    if (!has_fen && named < 2 && (!has_moves || read.count < 2))
        return false;
    read.is_of_games = has_moves && !has_fen;
    *header = read;
    if (header->count == 1)
        header->count = 0;
    return true;
}

typedef struct {
    Span depth, nodes;
} Pair;

static bool read_operations(Entry *entry, Span cell) {
    char *text = format_string("%.*s", (int)cell.length, cell.text);
    const bool ok = entry_read_operations(entry, text);
    free(text);
    return ok;
}

static bool read_position(Entry *entry, Span cell) {
    char *text = format_string("%.*s", (int)cell.length, cell.text);
    const char *position = suite_find_position(text);
    const bool ok = entry_read(entry, (Span){"", 0}, position ? position : text);
    free(text);
    return ok;
}

/* A table of openings gives the position that the moves lead to, not the one that they start at. */
static bool read_moves(Entry *entry, Span cell) {
    Case *test_case = &entry->source->record.test_case;
    const arb_position given = test_case->start, start = arb_start_position();
    case_reset(test_case, &start);
    if (!given.chess960 && entry_play(entry, cell) && test_case->length > 0) {
        const arb_position end = case_end(test_case);
        if (memcmp(end.board, given.board, sizeof end.board) == 0 && end.turn == given.turn)
            return true;
    }
    case_reset(test_case, &given);
    return entry_play(entry, cell);
}

static bool read_cell(Entry *entry, const Column *column, Span cell, Pair *pair) {
    if (entry_find_count(cell) && column->role != COLUMN_MOVES)
        return read_operations(entry, cell);
    if (column->role == COLUMN_COUNT)
        return entry_add_count(entry, column->depth, cell);
    if (column->role == COLUMN_MOVES)
        return entry->source->record.test_case.length > 0 ? entry_play(entry, cell)
                                                          : read_moves(entry, cell);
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
    Span chosen = header->is_of_games ? (Span){"startpos", strlen("startpos")} : (Span){line, 0};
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
    if (!read_position(entry, position))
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
                     : !read_operations(entry, cell))
            return false;
    }
    return add_pair(entry, pair);
}
