/* Perft suites and lists of positions, line by line: entries, blocks of `id`, `epd` and `perft`
 * lines, headers and titles. */
#include "harness/cases/suite_entry.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TITLES = 10, MOST_ERRORS_WITHOUT_CONTENT = 20 };

typedef enum { NO_BLOCK, OPEN_BLOCK, BROKEN_BLOCK } Block;

typedef struct {
    Entry entry;
    Header header;
    Text line;
    Text id;         /* from an `id` line, for the next position */
    bool holds_line; /* `line` ended a block, and is still to be read */
    Block block;
    uint64_t block_line_number;
    size_t entries, errors, titles;
} Suite;

static void *open_suite(Source *source) {
    Suite *suite = allocate(1, sizeof *suite);
    suite->entry.source = source;
    return suite;
}

static void close_suite(void *reader) {
    Suite *suite = reader;
    entry_free(&suite->entry);
    text_free(&suite->line);
    text_free(&suite->id);
    free(suite);
}

static void report(Suite *suite) {
    suite->errors++;
    source_note(suite->entry.source, RECORD_ERROR, suite->entry.line_number, "%s",
                text_string(&suite->entry.problem));
}

static void submit(Suite *suite, uint64_t line_number) {
    entry_submit(&suite->entry, line_number, suite->header.count > 0 && suite->header.is_of_games);
}

static bool continues_block(const char *line) {
    line += strspn(line, SEPARATORS);
    return suite_after_depth(line, &(unsigned){0}) || suite_after_word(line, "perft") ||
           suite_after_word(line, "moves");
}

static bool opens_block(const char *line) {
    line += strspn(line, SEPARATORS);
    return suite_after_word(line, "epd") || suite_after_word(line, "fen") ||
           suite_after_word(line, "position");
}

static void read_entry(Suite *suite, const char *line, const char *position) {
    Entry *entry = &suite->entry;
    const bool is_row = suite->header.count > 0 && strchr(line, suite->header.delimiter);
    const bool ok = is_row ? entry_read_row(entry, &suite->header, line)
                           : entry_read(entry, (Span){line, (size_t)(position - line)}, position);
    const bool is_block = !is_row && opens_block(line);
    suite->entries++;
    if (!ok)
        report(suite);
    else if (suite->id.length > 0)
        text_printf(&entry->operations, " id \"%s\";", text_string(&suite->id));
    text_clear(&suite->id);
    suite->block = !is_block ? NO_BLOCK : ok ? OPEN_BLOCK : BROKEN_BLOCK;
    suite->block_line_number = entry->line_number;
    if (ok && !is_block)
        submit(suite, entry->line_number);
}

/* Counts, or the fields of a FEN: what is left of an entry whose board is beyond recognition. */
static bool has_traces_of_entry(const char *line) {
    const Span whole = {line, strlen(line)};
    for (const char *at = line; (at = strpbrk(at, " \t")); at++)
        if (at[1] && strchr("wb", at[1]) && at[2] && strchr(" \t", at[2]) && strchr("-KQkq", at[3]))
            return true;
    return entry_find_count(whole) || suite_count_numbers(whole, DELIMITERS "\"") > 1 ||
           suite_after_word(line, "epd");
}

static void take_id(Suite *suite, const char *name) {
    text_clear(&suite->id);
    for (name += strspn(name, SEPARATORS); name[strspn(name, SEPARATORS)]; name++)
        if (!strchr("\"\\;", *name))
            text_add_bytes(&suite->id, name, 1);
}

static void read_other_line(Suite *suite, const char *line) {
    Entry *entry = &suite->entry;
    const Span whole = {line, strlen(line)};
    const char *first = line + strspn(line, SEPARATORS);
    const char *after_id = suite_after_word(first, "id");
    if (starts_with(first, "sep=") || header_read(&suite->header, line))
        return;
    if (after_id && !entry_find_count(whole)) {
        take_id(suite, after_id);
    } else if (entry->source->has_content && suite->entries + suite->errors == 0 &&
               suite->header.count == 0 && suite->titles++ < MOST_TITLES &&
               !has_traces_of_entry(line)) {
        source_note(entry->source, RECORD_WARNING, entry->line_number,
                    "'%.*s' is no position; taken as a title", QUOTED(whole));
    } else if (entry_find_count(whole) == first) {
        entry_set_problem(entry,
                          "the count in '%.*s' has no position; put 'epd FEN' on the line "
                          "before it",
                          QUOTED(whole));
        report(suite);
    } else if (suite->header.count > 0 || opens_block(line)) {
        const char *after_command = first + strcspn(first, SEPARATORS);
        read_entry(suite, line, opens_block(line) ? after_command : first);
    } else {
        entry_set_problem(entry, "'%.*s' is no position: a FEN starts with 8 ranks, divided by '/'",
                          QUOTED(whole));
        report(suite);
    }
}

/* True if the block gave a record, so that the step must end. */
static bool close_block(Suite *suite) {
    const bool was_open = suite->block == OPEN_BLOCK;
    suite->block = NO_BLOCK;
    if (was_open)
        submit(suite, suite->block_line_number);
    return was_open;
}

static void read_line(Suite *suite, const char *line) {
    const char *position = suite_find_position(line);
    if (suite->block != NO_BLOCK && !position && continues_block(line)) {
        if (suite->block == OPEN_BLOCK && !entry_read_operations(&suite->entry, line))
            report(suite);
        return;
    }
    suite->holds_line = close_block(suite);
    if (suite->holds_line)
        return;
    if (position)
        read_entry(suite, line, position);
    else
        read_other_line(suite, line);
}

/* Whether a quoted cell opens on the line, and does not close. */
static bool leaves_cell_open(const char *line) {
    const char *opening = NULL;
    for (const char *at = line; (at = strchr(at, '"')); at++)
        opening = opening ? NULL : at;
    return opening && (opening == line || strchr(DELIMITERS, opening[-1]));
}

/* A spreadsheet's cell may hold line breaks. A stray quote must not swallow the next position. */
static void join_lines_of_cell(Suite *suite) {
    enum { MOST_LINES = 10 };
    arb_input *input = suite->entry.source->input;
    const char *line, *quote = NULL, *position = NULL;
    int lines = 0;
    arb_input_mark(input);
    while (!quote && !position && lines++ < MOST_LINES &&
           arb_input_next(input, &line, NULL) == ARB_INPUT_LINE) {
        quote = strchr(line, '"');
        position = suite_find_position(line);
    }
    const bool closes = quote && strchr(DELIMITERS, quote[1]) && (!position || position > quote);
    arb_input_rewind(input);
    while (closes && lines-- > 0 && (line = source_line(suite->entry.source)))
        text_printf(&suite->line, " %s", line);
}

static bool advance_suite(void *reader) {
    Suite *suite = reader;
    Source *source = suite->entry.source;
    if (!suite->holds_line) {
        const char *line = source_line(source);
        if (!line)
            return close_block(suite);
        suite->entry.line_number = arb_input_line_number(source->input);
        suite_make_plain(line, &suite->line);
        if (leaves_cell_open(text_string(&suite->line)))
            join_lines_of_cell(suite);
    }
    const char *line = text_string(&suite->line);
    /* A header's first column may be called "#". */
    const bool is_header = line[0] == '#' && line[1] && strchr(DELIMITERS, line[1]) &&
                           header_read(&suite->header, line);
    if (!is_header && !suite_is_blank_or_comment(line))
        read_line(suite, line);
    if (source->has_content || suite->entries > 0 || suite->errors < MOST_ERRORS_WITHOUT_CONTENT)
        return true;
    source_note(source, RECORD_ERROR, 0, "this is not FEN, EPD or PGN; the rest is not read");
    return false;
}

const Format suite_format = {open_suite, advance_suite, close_suite};
