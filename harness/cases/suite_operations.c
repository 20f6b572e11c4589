/* The operations after a position. Whatever might be a count is read, refused or warned of. */
#include "harness/cases/moves.h"
#include "harness/cases/suite_entry.h"
#include "harness/support/memory.h"

#include <arbiter/epd.h>

#include <ctype.h>
#include <string.h>

enum { MOST_OPERATIONS = 255 };

bool entry_play(Entry *entry, Span moves) {
    text_clear(&entry->scratch);
    for (size_t i = 0; i < moves.length; i++)
        text_add_bytes(&entry->scratch, strchr("\"|", moves.text[i]) ? " " : &moves.text[i], 1);
    arb_error error;
    return case_play_text(&entry->source->record.test_case, text_string(&entry->scratch),
                          entry->source->language, &error) ||
           ENTRY_FAIL(entry, "%s", error.message);
}

static const char *skip_to_number(const char *text) {
    text += strspn(text, SEPARATORS "=:");
    const char *after_name = suite_after_word(text, "nodes");
    return after_name ? after_name + strspn(after_name, SEPARATORS "=:") : text;
}

/* "d5 2. c4" is two moves. */
static bool is_count(const char *text) {
    unsigned depth;
    const char *after_depth = suite_after_depth(text, &depth);
    if (!after_depth)
        return false;
    const char *number = skip_to_number(after_depth);
    const char *end = number + strspn(number, DIGITS);
    return end > number && (*end != '.' || isdigit((unsigned char)end[1]));
}

/* A cell of numbers, stuck to an operation by a spreadsheet's delimiter. */
static bool is_number_cell(const char *text) {
    return strchr(",|\t", text[-1]) && !isdigit((unsigned char)text[-2]) &&
           suite_is_numeric(suite_number_at(text + strspn(text, " \""))) &&
           text[strspn(text, " \"" DIGITS)] != '.';
}

/* The start of the first wanted word outside strings, or the end of the span. */
static const char *find_word(Span span, bool (*is_wanted)(const char *text)) {
    const char *const end = span.text + span.length;
    for (const char *at = span.text; at < end;) {
        if ((at == span.text || strchr(SEPARATORS, at[-1])) && is_wanted(at))
            return at;
        const char *after_string = at > span.text ? arb_epd_skip_string(at) : at;
        at = after_string > at ? after_string : at + 1;
    }
    return end;
}

const char *entry_find_count(Span span) {
    const char *count = find_word(span, is_count);
    return count < span.text + span.length ? count : NULL;
}

static bool is_standard(const arb_epd_operation *operation) {
    static const char *const opcodes[] = {
        "acd",         "acn",        "acs",        "am",          "bm",  "ce",   "dm",
        "draw_accept", "draw_claim", "draw_offer", "draw_reject", "eco", "fmvn", "hmvc",
        "id",          "nic",        "noop",       "pm",          "pv",  "rc",   "resign",
        "sm",          "tcgs",       "tcri",       "tcsi"};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        if (arb_epd_is(operation, opcodes[i]))
            return true;
    return operation->opcode_length == 2 && strchr("cvCV", operation->opcode[0]) &&
           isdigit((unsigned char)operation->opcode[1]);
}

bool entry_opens_operation(const char *text) {
    const arb_epd_operation operation = {.opcode = text,
                                         .opcode_length = strcspn(text, SEPARATORS)};
    return is_standard(&operation) || arb_epd_is(&operation, "moves") || suite_is_comment(text) ||
           suite_after_depth(text, &(unsigned){0});
}

static bool vet_unknown(Entry *entry, Span opcode, Span operands) {
    const Span whole = {opcode.text, (size_t)(operands.text - opcode.text) + operands.length};
    size_t letters = 0;
    while (isalpha((unsigned char)opcode.text[letters]) || opcode.text[letters] == '_')
        letters++;
    const bool has_number = operands.length > 0 && strchr(DIGITS "-", *operands.text);
    const bool is_stem =
        suite_after_word(opcode.text, "d") || suite_after_word(opcode.text, "perft");
    const bool is_mistyped = toupper((unsigned char)*opcode.text) == 'D' && opcode.length == 2;
    const bool is_row = memchr(operands.text, ',', operands.length) != NULL;
    if (is_stem || letters == 0 || (letters < opcode.length && (has_number || letters == 1)) ||
        (has_number && (is_mistyped || is_row || entry->source->record.count_count > 0)))
        return ENTRY_FAIL(entry, "'%.*s' is neither a count, such as 'D3 8902', nor an operation",
                          QUOTED(whole));
    if (has_number)
        entry_warn_of_number(entry, whole);
    return true;
}

/* Undoes a spreadsheet's quoting: doubled quotes, and the one that closes a cell. */
static void keep_operands(Span operands, Text *kept) {
    const char *const end = operands.text + operands.length;
    for (const char *at = operands.text; at < end;) {
        const char *after = arb_epd_skip_string(at);
        if (after == at || after > end) {
            if (*at != '"' || (at[-1] == ' ' && at[1] == '"') || (at[-1] == '"' && at[-2] == ' '))
                text_add_bytes(kept, at, 1);
            at++;
            continue;
        }
        const char *first = at + strspn(at, "\""), *last = after;
        while (last[-1] == '"' && last[-2] != '\\')
            last--;
        text_printf(kept, "\"%.*s\"", (int)(last - first), first);
        at = after;
    }
}

static void keep(Entry *entry, const arb_epd_operation *operation, Span operands) {
    const bool is_lower_case = is_standard(operation);
    text_add(&entry->operations, " ");
    for (size_t i = 0; i < operation->opcode_length; i++) {
        const char letter = operation->opcode[i];
        text_add_bytes(&entry->operations,
                       &(char){is_lower_case ? (char)tolower((unsigned char)letter) : letter}, 1);
    }
    text_add(&entry->operations, operands.length > (*operands.text == '"') ? " " : "");
    keep_operands(operands, &entry->operations);
    text_add(&entry->operations, ";");
}

/* An operation runs to its semicolon, or to a count if that was left out. */
static bool read_operation(Entry *entry, const char **cursor) {
    arb_epd_operation operation;
    arb_epd_next(cursor, &operation);
    const Span opcode = {operation.opcode, operation.opcode_length};
    const char *const after_opcode = opcode.text + opcode.length;
    const char *end = operation.operands + operation.operands_length;
    const char *count = find_word((Span){after_opcode, (size_t)(end - after_opcode)}, is_count);
    if (count < end) {
        *cursor = end = count;
        while (end > operation.operands && strchr(" " DELIMITERS, end[-1]))
            end--;
    }
    const Span operands = {operation.operands, (size_t)(end - operation.operands)};
    if (arb_epd_is(&operation, "moves"))
        return entry_play(entry, operands);
    const char *from = arb_epd_skip_string(operands.text) + 1;
    const char *number =
        from < end ? find_word((Span){from, (size_t)(end - from)}, is_number_cell) : end;
    if (number < end)
        return ENTRY_FAIL(entry,
                          "'%.*s' is no count, and the numbers after it have no depth; write 'D3 "
                          "8902', or add a header",
                          QUOTED(((Span){opcode.text, (size_t)(number - 1 - opcode.text)})));
    if (!is_standard(&operation) && !vet_unknown(entry, opcode, operands))
        return false;
    if (!arb_epd_is(&operation, "hmvc") && !arb_epd_is(&operation, "fmvn"))
        keep(entry, &operation, operands);
    return true;
}

/* A spreadsheet writes #### for a number too wide for its column, and #VALUE! for a failed one. */
static bool is_lost_number(const char *text) {
    return *text == '#' && strchr(DELIMITERS, text[-1]) &&
           (starts_with(text, "###") || isupper((unsigned char)text[1]));
}

bool entry_read_operations(Entry *entry, const char *text) {
    const char *const start = text;
    for (int taken = 0; *(text += strspn(text, SEPARATORS)); taken++) {
        if (taken == MOST_OPERATIONS)
            return ENTRY_FAIL(entry, "too many operations: the limit is %d", MOST_OPERATIONS);
        if (suite_is_comment(text) && (text == start || !is_lost_number(text)))
            break;
        unsigned depth;
        const char *after_depth = suite_after_depth(text, &depth);
        if (!after_depth) {
            if (!read_operation(entry, &text))
                return false;
            continue;
        }
        Span number = suite_number_at(skip_to_number(after_depth));
        if (suite_after_depth(number.text, &(unsigned){0}))
            number.length = 0;
        if (!entry_add_count(entry, depth, number))
            return false;
        text = number.text + number.length;
    }
    return true;
}
