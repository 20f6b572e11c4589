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
