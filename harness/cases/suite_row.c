/* A line as its position and its cells. */
#include "harness/cases/suite_columns.h"
#include "harness/cases/suite_entry.h"

#include <arbiter/epd.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

/* Where a FEN must end, lest what follows pass for its counters: at a tab before numbers, or at a
 * label in place of the fifth field. NULL if it needs no help. */
static char *forced_end(char *fen) {
    char *tab = strchr(fen, '\t'), *last = strrchr(fen, ' ');
    if (tab && count_fields(fen, tab) >= 4 && !tab[strspn(tab, SEPARATORS DIGITS ".'_eE+")])
        return tab;
    const bool is_label = last && count_fields(fen, last) == 4 && isdigit((unsigned char)last[1]) &&
                          !strchr(SEPARATORS "+", last[1 + strspn(last + 1, DIGITS)]);
    return is_label ? last : NULL;
}

static void read_position(Row *row, bool chess960) {
    const char *after_board = row->fen + strcspn(row->fen, SEPARATORS);
    const bool is_spread = *after_board && *after_board != ' ';
    if (is_spread)
        join_fields(row->fen);
    char *end = is_spread ? NULL : forced_end(row->fen);
    const char kept = end ? *end : (char)0;
    if (end)
        *end = '\0';
    const char *rest, *ignored;
    if (!arb_fen_read_leniently(row->fen, chess960 ? ARB_CHESS960 : ARB_INFER_CHESS960,
                                &row->position, &rest, &row->dropped, &row->error))
        return;
    row->is_inferred = row->position.chess960 && !chess960 && !row->dropped.code &&
                       !arb_fen_read(row->fen, ARB_STANDARD, &(arb_position){0}, &ignored, NULL);
    if (end)
        *end = kept;
    row->has_one_counter = count_fields(row->fen, rest) == 5;
    if (arb_epd_read_counters(rest, &row->position, &row->error))
        row->rest = rest;
}

/* They end at a remark, or at an operation that names the row. */
static void split_cells(Row *row) {
    const char *text = row->rest;
    const char delimiter = text[strcspn(text, DELIMITERS)];
    text += strspn(text, " \"");
    text += *text && *text == delimiter;
    row->delimiter = delimiter ? delimiter : ' ';
    while (text && row->count < MAX_COLUMNS) {
        Span cell = suite_next_cell(&text, row->delimiter);
        if (starts_with(cell.text, "# ") || starts_with(cell.text, "//"))
            break;
        const char *remark = strstr(cell.text, " #");
        if (remark && remark < cell.text + cell.length) {
            cell.length = (size_t)(remark - cell.text);
            while (cell.length > 0 && cell.text[cell.length - 1] == ' ')
                cell.length--;
            text = NULL;
        }
        row->cells[row->count++] = cell;
        if (suite_after_word(cell.text, "id") || suite_after_word(cell.text, "c0"))
            break;
    }
}

void row_split(Row *row, Span label, const char *text, bool chess960) {
    const char *after_start = suite_after_word(text, "startpos");
    row->fen =
        format_string("%s%s", after_start ? ARB_START_FEN : "", after_start ? after_start : text);
    row->rest = NULL;
    row->count = 0;
    for (const char *at = label.text;
         (at += strspn(at, SEPARATORS)) < label.text + label.length && row->count < MAX_COLUMNS;) {
        const Span word = {at, strcspn(at, SEPARATORS)};
        if (suite_is_numeric(word))
            row->cells[row->count++] = word;
        at += word.length;
    }
    row->before = row->count;
    read_position(row, chess960);
    if (row->rest && row_is_bare(row))
        split_cells(row);
}

void row_free(Row *row) {
    free(row->fen);
}

bool row_is_bare(const Row *row) {
    return !entry_opens_operation(row->rest + strspn(row->rest, SEPARATORS)) &&
           !entry_find_count((Span){row->rest, strlen(row->rest)});
}
