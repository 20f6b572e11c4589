/* Suites in JSON: every move of a position with the FEN after it (the rampart format), or objects
 * of "fen", "depth" and "nodes". */
#include "harness/cases/suite_entry.h"
#include "harness/support/memory.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_BYTES = 4 << 20 };

typedef struct {
    Entry entry;
    Text text;
    const char *cursor; /* in `text`, at the last string that was located */
    json_t *root;
    json_t *cases;
    size_t next;
} JsonSuite;

bool is_json_remark(const char *line) {
    line += strspn(line, " \t");
    return starts_with(line, "//") || starts_with(line, "```");
}

static bool read_whole(JsonSuite *suite) {
    Source *source = suite->entry.source;
    arb_input_set_line_limit(source->input, MOST_BYTES);
    for (const char *line; (line = source_line(source));) {
        text_printf(&suite->text, "%s\n", is_json_remark(line) ? "" : line);
        if (suite->text.length > MOST_BYTES)
            source_note(source, RECORD_ERROR, arb_input_line_number(source->input),
                        "the JSON is too long: the limit is %d MB", MOST_BYTES >> 20);
        if (source->has_reported)
            return false;
    }
    return true;
}

/* Keys match in any letter case. */
static json_t *member(json_t *object, const char *name) {
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field))
        if (strcasecmp(json_object_iter_key(field), name) == 0)
            return json_object_iter_value(field);
    return NULL;
}

/* The value whose key would name such a column. */
static json_t *member_in_role(json_t *object, ColumnRole role) {
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (column_named((Span){key, strlen(key)}).role == role)
            return json_object_iter_value(field);
    }
    return NULL;
}

/* The root, its "testCases", or its first array of objects. */
static json_t *cases_of(json_t *root) {
    json_t *cases = json_is_array(root) ? root : member(root, "testCases");
    for (void *field = json_object_iter(root); field && !cases;
         field = json_object_iter_next(root, field))
        if (json_is_object(json_array_get(json_object_iter_value(field), 0)))
            cases = json_object_iter_value(field);
    return cases;
}

static void *open_json(Source *source) {
    JsonSuite *suite = allocate(1, sizeof *suite);
    suite->entry = (Entry){.source = source, .line_number = 1};
    if (!read_whole(suite))
        return suite;
    suite->cursor = text_string(&suite->text);
    json_error_t error;
    suite->root = json_loads(suite->cursor, JSON_REJECT_DUPLICATES, &error);
    suite->cases = cases_of(suite->root);
    if (!suite->root)
        source_note(source, RECORD_ERROR, error.line > 0 ? (uint64_t)error.line : 0,
                    "broken JSON: %s", error.text);
    else if (!json_is_array(suite->cases))
        source_note(
            source, RECORD_ERROR, 0,
            "the JSON is no suite: it needs an array of cases, or one called \"testCases\"");
    return suite;
}

static void close_json(void *reader) {
    JsonSuite *suite = reader;
    entry_free(&suite->entry);
    text_free(&suite->text);
    json_decref(suite->root);
    free(suite);
}

/* Jansson keeps no line numbers, so the text is searched for each FEN in turn. */
static void locate(JsonSuite *suite, const char *string) {
    const char *found = *suite->cursor && *string ? strstr(suite->cursor + 1, string) : NULL;
    for (; found && suite->cursor < found; suite->cursor++)
        suite->entry.line_number += *suite->cursor == '\n';
}

static Note *blame_file(Entry *entry, uint64_t line_number, const char *cause, const char *move,
                        const char *words) {
    Note *note = source_note(entry->source, RECORD_FAULT, line_number, "%s", words);
    note->record.cause = cause;
    text_add(&note->move, move);
    case_copy(&note->record.test_case, &entry->source->record.test_case);
    return note;
}

/* Written alike, so that conventions for the en passant field and the rights do not count. */
static void compare_position(Entry *entry, arb_move move, const char *san, const char *fen) {
    Case after = {0};
    case_copy(&after, &entry->source->record.test_case);
    case_push(&after, move);
    const arb_position right = case_end(&after);
    case_free(&after);
    arb_position given;
    char right_fen[ARB_FEN_SIZE], given_fen[ARB_FEN_SIZE];
    arb_fen_write(&right, right_fen);
    if (arb_fen_read(fen, right.chess960 ? ARB_CHESS960 : ARB_STANDARD, &given, NULL, NULL) &&
        (given.en_passant == ARB_NO_SQUARE || given.en_passant == right.en_passant) &&
        strcmp(arb_fen_write(&given, given_fen), right_fen) == 0)
        return;
    Note *note = blame_file(entry, entry->line_number, "wrong-position", san, "");
    text_printf(&note->message, "'%.40s' leads to %s, not %.120s", san, right_fen, fen);
    case_push(&note->record.test_case, move);
}

static bool strike_out(arb_move_list *list, arb_move move) {
    for (size_t i = 0; i < list->count; i++)
        if (list->moves[i] == move) {
            list->moves[i] = list->moves[--list->count];
            return true;
        }
    return false;
}

static bool compare_moves(JsonSuite *suite, json_t *expected) {
    Entry *entry = &suite->entry;
    const uint64_t first_line = entry->line_number;
    const arb_language language = entry->source->language;
    arb_state state;
    const Case *test_case = &entry->source->record.test_case;
    case_state_at(test_case, test_case->length, arb_mailbox(), &state);
    arb_move_list unlisted;
    arb_legal_moves(&state, &unlisted);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const char *san = json_string_value(member(json_array_get(expected, i), "move"));
        const char *fen = json_string_value(member(json_array_get(expected, i), "fen"));
        if (!san || !fen)
            return ENTRY_FAIL(entry, "each of \"expected\" needs the strings \"move\" and \"fen\"");
        locate(suite, fen);
        arb_move move;
        arb_error error;
        if (!arb_move_read(&state, san, language, &move, &error))
            blame_file(entry, entry->line_number, "illegal-move", san, error.message);
        else if (!strike_out(&unlisted, move))
            text_printf(&blame_file(entry, entry->line_number, "repeated-move", san, "")->message,
                        "'%.40s' is listed twice", san);
        else
            compare_position(entry, move, san, fen);
    }
    for (size_t i = 0; i < unlisted.count; i++) {
        char san[ARB_SAN_SIZE];
        arb_san_write(&state, unlisted.moves[i], language, san);
        text_printf(&blame_file(entry, first_line, "missing-move", san, "")->message,
                    "'%s' is legal, but not listed", san);
    }
    return true;
}

/* A whole number may come as 3, 3.0 or "3". The span is valid until `scratch` changes, and is empty
 * for anything else. */
static Span number_text(const json_t *value, Text *scratch) {
    const double real = json_real_value(value);
    text_clear(scratch);
    if (json_is_string(value))
        text_add(scratch, json_string_value(value));
    else if (json_is_integer(value))
        text_printf(scratch, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value) && real < 0x1p53 && real == floor(real))
        text_printf(scratch, "%.0f", real);
    return (Span){text_string(scratch), scratch->length};
}

static bool read_pair(Entry *entry, const json_t *depth, const json_t *nodes) {
    uint64_t plies;
    if (suite_read_count(number_text(depth, &entry->scratch), true, &plies) || plies > UINT16_MAX ||
        number_text(nodes, &entry->scratch).length == 0)
        return ENTRY_FAIL(entry, "a count needs whole numbers for \"depth\" and \"nodes\"");
    return entry_add_count(entry, (unsigned)plies, number_text(nodes, &entry->scratch));
}

/* Keys are read as the names of columns are. */
static bool read_counts(Entry *entry, json_t *item) {
    const json_t *depth = member(item, "depth"), *nodes = member(item, "nodes");
    depth = depth ? depth : member_in_role(item, COLUMN_DEPTH);
    nodes = nodes ? nodes : member_in_role(item, COLUMN_NODES);
    if ((depth && nodes) || member(item, "depth") || member(item, "nodes"))
        return read_pair(entry, depth, nodes);
    for (void *field = json_object_iter(item); field; field = json_object_iter_next(item, field)) {
        const Span key = {json_object_iter_key(field), strlen(json_object_iter_key(field))};
        const json_t *value = json_object_iter_value(field);
        const Column column = column_named(key);
        if (column.role == COLUMN_COUNT &&
            !entry_add_count(entry, column.depth, number_text(value, &entry->scratch)))
            return false;
        if (column.role != COLUMN_COUNT && column.role != COLUMN_LABEL && !json_is_string(value))
            entry_warn_of_number(entry, key);
    }
    return true;
}

static bool read_case(JsonSuite *suite, json_t *item) {
    Entry *entry = &suite->entry;
    json_t *start = member(item, "start"), *holder = start ? start : item;
    const json_t *named = member(holder, "fen");
    const char *fen = json_string_value(named ? named : member_in_role(holder, COLUMN_FEN));
    if (!fen)
        return ENTRY_FAIL(entry, "case %zu has no \"fen\"", suite->next);
    locate(suite, fen);
    const uint64_t line_number = entry->line_number;
    json_t *expected = member(item, "expected");
    if (start && !json_is_array(expected))
        return ENTRY_FAIL(entry, "case %zu has no array \"expected\"", suite->next);
    suite_make_plain(fen, &entry->scratch);
    if (!entry_read(entry, (Span){"", 0}, text_string(&entry->scratch)) ||
        !(start ? compare_moves(suite, expected) : read_counts(entry, item)))
        return false;
    entry_submit(entry, line_number, false);
    return true;
}

static bool advance_json(void *reader) {
    JsonSuite *suite = reader;
    json_t *item = json_array_get(suite->cases, suite->next++);
    if (item && !read_case(suite, item))
        source_note(suite->entry.source, RECORD_ERROR, suite->entry.line_number, "%s",
                    text_string(&suite->entry.problem));
    return item != NULL;
}

const Format json_format = {open_json, advance_json, close_json};
