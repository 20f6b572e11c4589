/* A line's position, and the counts that follow it without opcodes. */
#include "harness/cases/suite_entry.h"

#include <arbiter/perft.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* "FEN,3,8902" may be a depth and its count. It is read as two counts only if one of them is right,
 * so that a wrong count is still a finding. */
static bool may_be_depth_and_count(const Record *record) {
    enum { DEEPEST_PUBLISHED = 15 };
    const uint64_t first = record->counts[0].nodes, second = record->counts[1].nodes;
    if (first == 0 || first > DEEPEST_PUBLISHED)
        return false;
    arb_state state;
    arb_load_valid(&state, arb_bitboard(), &record->test_case.start);
    if (first == arb_count(&state, 1))
        return second > first * ARB_MAX_MOVES ||
               (first != 2 && first <= 4 && second != arb_count(&state, 2) &&
                second == arb_count(&state, (unsigned)first));
    return second != arb_count(&state, 2) || first == 2;
}

static bool counts_fit_their_columns(Entry *entry) {
    const Record *record = &entry->source->record;
    const PublishedCount *counts = record->counts;
    if (record->count_count == 0)
        return true;
    const bool is_pair = record->count_count == 2 && counts[1].depth == 2;
    if ((counts[0].depth == 1 && counts[0].nodes > ARB_MAX_MOVES) ||
        (is_pair && (may_be_depth_and_count(record) || (!counts[0].nodes && counts[1].nodes))))
        return ENTRY_FAIL(entry,
                          "the numbers do not read as counts from depth 1 on; " NAME_THE_DEPTHS);
    return true;
}

/* In "400,8,902" the last two cells are one number. */
static bool is_split_number(const Record *record, Span cell, char delimiter) {
    if (record->count_count == 0 || cell.length != 3 || !strchr(", ", delimiter))
        return false;
    const PublishedCount *last = &record->counts[record->count_count - 1];
    return *cell.text == '0' || (record->count_count > 1 && last->nodes < last[-1].nodes);
}

/* Cells hold the counts at depth 1, 2 and so on; an empty one skips a depth. */
static bool read_bare_counts(Entry *entry, const char *text) {
    char delimiter = text[strcspn(text, DELIMITERS)];
    text += strspn(text, " \"");
    text += *text && *text == delimiter;
    delimiter = delimiter ? delimiter : ' ';
    for (unsigned depth = 1; text; depth++) {
        const Span cell = suite_next_cell(&text, delimiter);
        if (cell.length == 0)
            continue;
        if (starts_with(cell.text, "# ") || starts_with(cell.text, "//"))
            break;
        if (suite_after_word(cell.text, "id") || suite_after_word(cell.text, "c0"))
            return entry_read_operations(entry, cell.text) && counts_fit_their_columns(entry);
        if (is_split_number(&entry->source->record, cell, delimiter))
            return ENTRY_FAIL(entry,
                              "a thousands separator seems to split a count before '%.*s'; "
                              "write it with digits alone",
                              QUOTED(cell));
        const char *remark = strstr(cell.text, " #");
        const bool has_remark = remark && remark < cell.text + cell.length;
        if (!entry_add_count(entry, depth, has_remark ? suite_number_at(cell.text) : cell))
            return false;
        if (has_remark)
            break;
    }
    return counts_fit_their_columns(entry);
}

/* A FEN with a field in each cell: the delimiters between its fields become spaces. */
static void join_fields(char *fen) {
    char *at = fen + strcspn(fen, SEPARATORS);
    for (int field = 2; field <= 6; field++) {
        const size_t gap = strspn(at, SEPARATORS);
        if (field > 4 && !isdigit((unsigned char)at[gap]))
            return;
        memset(at, ' ', gap);
        at += gap + strcspn(at + gap, SEPARATORS);
    }
}

static int count_fields(const char *fen, const char *end) {
    int fields = 0;
    for (; fen < end; fields++) {
        fen += strcspn(fen, SEPARATORS);
        fen += strspn(fen, SEPARATORS);
    }
    return fields;
}

static bool read_line(Entry *entry, char *line) {
    Record *record = &entry->source->record;
    const char *after_board = line + strcspn(line, SEPARATORS);
    const bool is_spread = *after_board && *after_board != ' ';
    if (is_spread)
        join_fields(line);
    /* Numbers after a tab are cells, not the counters of a FEN that has none. */
    char *tab = strchr(line, '\t');
    const bool ends_at_tab = tab && !is_spread && count_fields(line, tab) >= 4 &&
                             !tab[strspn(tab, SEPARATORS DIGITS ".'_eE+")];
    if (ends_at_tab)
        *tab = '\0';
    arb_position position;
    const char *rest;
    arb_error error;
    if (!source_position(entry->source, line, &position, &rest, &error))
        return ENTRY_FAIL(entry, "%s", error.message);
    if (ends_at_tab)
        *tab = '\t';
    case_reset(&record->test_case, &position);
    if (!strchr(DIGITS "+-", rest[strspn(rest, SEPARATORS)]))
        return entry_read_operations(entry, rest);
    if (count_fields(line, rest) == 5 && rest[strspn(rest, SEPARATORS)])
        return ENTRY_FAIL(entry, "the FEN has one counter, which may be a count; " NAME_THE_DEPTHS);
    return read_bare_counts(entry, rest);
}

bool entry_read(Entry *entry, const char *text) {
    entry->source->record.count_count = 0;
    text_clear(&entry->operations);
    const char *after_start = suite_after_word(text, "startpos");
    char *line =
        format_string("%s%s", after_start ? ARB_START_FEN : "", after_start ? after_start : text);
    const bool ok = read_line(entry, line);
    free(line);
    return ok;
}
