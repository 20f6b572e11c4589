/* A line's position, and the counts and labels that it has without opcodes. */
#include "harness/cases/suite_entry.h"

#include <arbiter/perft.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* "FEN,3,8902" may be a depth and its count. It is read as two counts only if one of them is right,
 * so that a wrong count is still a finding. */
static bool may_be_depth_and_count(const Record *record) {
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

/* What stands before a position is a name or a row's number, unless it could be a count. */
static bool vet_label(Entry *entry, Span label) {
    const size_t numbers = suite_count_numbers(label, SEPARATORS);
    if (entry_find_count(label) || suite_count_numbers(label, DELIMITERS "\"") > 1)
        return ENTRY_FAIL(entry,
                          "'%.*s' stands before the position; put counts after it, or add a "
                          "header such as 'depth,nodes,fen'",
                          QUOTED(label));
    if (numbers > (entry->source->record.count_count > 0))
        entry_warn_of_number(entry, label);
    return true;
}

/* A single word names the position; anything longer is a comment on it. */
static void keep_label(Entry *entry, const char *text) {
    text += strspn(text, SEPARATORS);
    text_clear(&entry->scratch);
    for (; text[strspn(text, SEPARATORS)]; text += strspn(text, SEPARATORS)) {
        text_add(&entry->scratch, entry->scratch.length > 0 ? " " : "");
        for (; !strchr(SEPARATORS, *text); text++)
            text_add_bytes(&entry->scratch, *text == '\\' ? "/" : text, 1);
    }
    const char *label = text_string(&entry->scratch);
    if (*label)
        text_printf(&entry->operations, " %s \"%s\";", strchr(label, ' ') ? "c0" : "id", label);
}

static bool read_labels(Entry *entry, const Row *row) {
    const char *first = row->rest + strspn(row->rest, SEPARATORS);
    const Span all = {first, strlen(first)};
    /* "name value;" is an operation, though one that the standard lacks. */
    if (row->delimiter == ';' && isalpha((unsigned char)*first) &&
        first[strcspn(first, " ;")] == ' ' &&
        (suite_count_numbers(all, SEPARATORS) > 0 || strchr(first, ';')))
        return entry_read_operations(entry, row->rest);
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(first, SEPARATORS), first);
    if (suite_count_numbers(all, SEPARATORS) > 0 || arb_move_languages(word))
        entry_warn_of_number(entry, all);
    keep_label(entry, first);
    return true;
}

/* What the layout leaves over: an operation that names the row, or labels. */
static bool read_spare_cells(Entry *entry, const Layout *layout, const Row *row) {
    const size_t first = row->before + layout->labels;
    for (size_t i = layout->shape == SHAPE_ONE_PAIR ? 0 : row->before; i < row->count; i++) {
        const Span cell = row->cells[i];
        if (suite_after_word(cell.text, "id") || suite_after_word(cell.text, "c0"))
            return entry_read_operations(entry, cell.text);
        const bool may_be_count =
            layout->shape == SHAPE_ONE_PAIR
                ? i != layout->depth_cell && i != layout->nodes_cell && suite_is_numeric(cell)
            : i < first ? suite_is_numeric(cell)
                        : layout->shape == SHAPE_SERIES && cell.length > 0 &&
                              isalpha((unsigned char)*cell.text);
        if (may_be_count)
            entry_warn_of_number(entry, cell);
    }
    return true;
}

static bool read_counts(Entry *entry, const Layout *layout, const Row *row) {
    static const Layout from_depth_1 = {.shape = SHAPE_SERIES, .first_depth = 1};
    CountCell counts[MAX_COLUMNS];
    int count = layout->shape == SHAPE_NONE ? -1 : layout_counts(layout, row, counts);
    const char *first = row->rest + strspn(row->rest, SEPARATORS);
    if (count < 0 && !strchr(DIGITS "+-", *first))
        return entry_read_operations(entry, row->rest);
    if (count < 0 && layout->shape != SHAPE_NONE &&
        (row->count == row->before || row->cells[row->before].length == 0))
        return ENTRY_FAIL(entry,
                          "the other rows give a depth and its count, but this one lacks one");
    if (count < 0) {
        layout = &from_depth_1;
        count = layout_counts(layout, row, counts);
    }
    if (row->has_one_counter && *first && layout->shape == SHAPE_SERIES)
        return ENTRY_FAIL(entry, "the FEN has one counter, which may be a count; " NAME_THE_DEPTHS);
    for (int i = 0; i < count; i++) {
        if (layout->shape == SHAPE_SERIES &&
            is_split_number(&entry->source->record, counts[i].number, row->delimiter))
            return ENTRY_FAIL(entry,
                              "a thousands separator seems to split a count before '%.*s'; "
                              "write it with digits alone",
                              QUOTED(counts[i].number));
        if (!entry_add_count(entry, counts[i].depth, counts[i].number))
            return false;
    }
    return (layout->shape != SHAPE_SERIES || counts_fit_their_columns(entry)) &&
           read_spare_cells(entry, layout, row);
}

static bool read_row(Entry *entry, Span label, const Row *row) {
    Source *source = entry->source;
    if (!row->rest)
        return ENTRY_FAIL(entry, "%s", row->error.message);
    case_reset(&source->record.test_case, &row->position);
    if (row->dropped.code)
        source_warn(source, entry->line_number, &row->dropped, &row->position);
    source_note_inference(source, entry->line_number, row->is_inferred);
    if (!row_is_bare(row) || (!row->rest[strspn(row->rest, SEPARATORS)] && row->before < 2))
        return entry_read_operations(entry, row->rest) && vet_label(entry, label);
    Layout *layout = &entry->layout;
    if (layout->shape == SHAPE_UNKNOWN)
        *layout = layout_infer(row, source->input, source->options.chess960);
    if (layout->shape == SHAPE_LABELS)
        return read_labels(entry, row) && vet_label(entry, label);
    return read_counts(entry, layout, row) &&
           ((layout->shape == SHAPE_ONE_PAIR && source->record.count_count > 0) ||
            vet_label(entry, label));
}

bool entry_read(Entry *entry, Span label, const char *text) {
    entry->source->record.count_count = 0;
    text_clear(&entry->operations);
    Row row;
    row_split(&row, label, text, entry->source->options.chess960);
    const bool ok = read_row(entry, label, &row);
    row_free(&row);
    return ok;
}
