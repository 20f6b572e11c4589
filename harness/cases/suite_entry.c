#include "harness/cases/suite_entry.h"

#include <arbiter/perft.h>

#include <inttypes.h>
#include <string.h>

_Static_assert((int)MAX_PUBLISHED_COUNTS >= (int)ARB_PERFT_MAX_DEPTH, "a count for each depth");

void entry_set_problem(Entry *entry, const char *format, ...) {
    text_clear(&entry->problem);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&entry->problem, format, arguments);
    va_end(arguments);
}

void entry_free(Entry *entry) {
    text_free(&entry->problem);
    text_free(&entry->operations);
    text_free(&entry->scratch);
}

void entry_warn_of_number(Entry *entry, Span name) {
    if (!entry->warned_of_numbers)
        source_note(
            entry->source, RECORD_WARNING, entry->line_number,
            "'%.*s' is not taken for a count, here or below; if it is one, " NAME_THE_DEPTHS,
            QUOTED(name));
    entry->warned_of_numbers = true;
}

bool entry_add_count(Entry *entry, unsigned depth, Span number) {
    Record *record = &entry->source->record;
    if (depth > ARB_PERFT_MAX_DEPTH)
        return ENTRY_FAIL(entry, "a depth must be from 1 to %d", ARB_PERFT_MAX_DEPTH);
    if (number.length == 0)
        return ENTRY_FAIL(entry, "depth %u has no count", depth);
    uint64_t nodes;
    const char *problem = suite_read_count(number, record->count_count == 0, &nodes);
    if (!problem && depth == 1 && nodes > ARB_MAX_MOVES &&
        strspn(number.text, DIGITS) < number.length)
        problem = "is more than one number";
    if (problem)
        return ENTRY_FAIL(entry, "the count '%.*s' at depth %u %s", QUOTED(number), depth, problem);
    if (depth == 0)
        return nodes == 1 || ENTRY_FAIL(entry, "the count at depth 0 is always 1");
    size_t place = 0;
    while (place < record->count_count && record->counts[place].depth < depth)
        place++;
    PublishedCount *count = &record->counts[place];
    if (place < record->count_count && count->depth == depth)
        return count->nodes == nodes ||
               ENTRY_FAIL(entry, "depth %u has two counts, %" PRIu64 " and %" PRIu64, depth,
                          count->nodes, nodes);
    memmove(count + 1, count, (record->count_count++ - place) * sizeof *count);
    *count = (PublishedCount){depth, nodes, entry->line_number};
    return true;
}

/* Whether each count that is quick to verify is the sum over all depths up to its own. The sum
 * starts with `root`, which is 1 if the position itself is counted. */
static bool are_running_totals(const Record *record, uint64_t root) {
    enum { QUICK_NODES = 100000, QUICK_DEPTH = 3 };
    arb_state state;
    case_state_at(&record->test_case, record->test_case.length, arb_bitboard(), &state);
    uint64_t total = root, last = 0;
    unsigned depth = 0;
    for (size_t i = 0; i < record->count_count; i++) {
        const PublishedCount *count = &record->counts[i];
        if (count->nodes > QUICK_NODES || count->depth > QUICK_DEPTH)
            break;
        while (depth < count->depth)
            total += last = arb_count(&state, ++depth);
        if (total != count->nodes)
            return false;
    }
    return depth >= 2 && last > 0;
}

/* That is one fault of the file, not one of every count. The differences can still be checked. */
static void undo_running_totals(Entry *entry, uint64_t line_number) {
    Record *record = &entry->source->record;
    const bool counts_root = are_running_totals(record, 1);
    if (!counts_root && !are_running_totals(record, 0))
        return;
    if (!entry->found_totals) {
        Note *note = source_note(entry->source, RECORD_FAULT, line_number,
                                 "the counts are running totals over all depths, but perft counts "
                                 "the last depth alone; their differences are checked instead");
        note->record.cause = "running-totals";
        case_copy(&note->record.test_case, &record->test_case);
    }
    entry->found_totals = true;
    PublishedCount before = {0, counts_root, 0};
    size_t kept = 0;
    for (size_t i = 0; i < record->count_count; i++) {
        const PublishedCount total = record->counts[i];
        if (total.depth == before.depth + 1 && total.nodes >= before.nodes)
            record->counts[kept++] =
                (PublishedCount){total.depth, total.nodes - before.nodes, total.line_number};
        before = total;
    }
    record->count_count = kept;
}

void entry_submit(Entry *entry, uint64_t line_number, bool is_game) {
    Source *source = entry->source;
    const bool is_checked = !source->options.whole_games,
               has_counts = source->record.count_count > 0;
    if (is_checked && has_counts)
        undo_running_totals(entry, line_number);
    source->record.operations = text_string(&entry->operations);
    source_submit(source, is_game && is_checked && !has_counts ? RECORD_GAME : RECORD_POSITION,
                  line_number);
}
