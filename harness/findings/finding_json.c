/* Every string is written printable. Where that changed it, "bytes" holds the original in
 * hexadecimal under the field's name ("text", "extra/0"), so that reading restores it exactly. */
#include "harness/findings/finding.h"

#include "harness/support/memory.h"

#include <arbiter/uci.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = 40 };

static json_t *exact_string(json_t *bytes, const char *key, const char *string) {
    json_t *json = json_printable(string);
    if (string && strcmp(json_string_value(json), string) != 0) {
        Text hex = {0};
        for (const char *byte = string; *byte; byte++)
            text_printf(&hex, "%02x", (unsigned char)*byte);
        json_object_set_new(bytes, key, json_string(text_string(&hex)));
        text_free(&hex);
    }
    return json;
}

static void put_string(json_t *object, json_t *bytes, const char *key, const char *string) {
    json_object_set_new(object, key, exact_string(bytes, key, string));
}

static void put_number(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

static void put_list(json_t *object, json_t *bytes, const char *key, const StringList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        char item_key[KEY_SIZE];
        snprintf(item_key, sizeof item_key, "%s/%zu", key, i);
        json_array_append_new(array, exact_string(bytes, item_key, list->items[i]));
    }
    json_object_set_new(object, key, array);
}

static void put_witness(json_t *object, const Case *witness) {
    char fen[ARB_FEN_SIZE];
    json_t *moves = json_array();
    for (size_t ply = 0; ply < witness->length; ply++) {
        char move[ARB_UCI_SIZE];
        arb_uci_write(witness->moves[ply], witness->start.chess960, move);
        json_array_append_new(moves, json_string(move));
    }
    json_object_set_new(object, "fen", json_string(case_fen(witness, fen)));
    json_object_set_new(object, "moves", moves);
    json_object_set_new(object, "chess960", json_boolean(witness->start.chess960));
}

static json_t *source_to_json(const Finding *finding, json_t *bytes) {
    if (!finding->file && !finding->line_number && !finding->game_number)
        return json_null();
    json_t *source = json_object();
    put_string(source, bytes, "file", finding->file);
    put_number(source, "line", finding->line_number);
    if (finding->game_number)
        put_number(source, "game", finding->game_number);
    return source;
}

json_t *finding_to_json(const Finding *finding) {
    json_t *json = json_object();
    json_t *bytes = json_object();
    put_string(json, bytes, "id", finding->id);
    put_string(json, bytes, "kind", finding_kind_name(finding->kind));
    put_string(json, bytes, "severity", severity_name(finding->severity));
    put_string(json, bytes, "blame", blame_name(finding->blame));
    json_object_set_new(json, "known", json_boolean(finding->known));
    if (finding->tolerated)
        json_object_set_new(json, "tolerated", json_true());
    put_string(json, bytes, "rule", finding->rule);
    put_string(json, bytes, "summary", finding->summary);
    put_string(json, bytes, "detail", finding->detail);
    put_witness(json, &finding->witness);
    put_string(json, bytes, "topic", topic_name(finding->topic));
    put_number(json, "depth", finding->depth);
    put_string(json, bytes, "text", finding->text);
    put_string(json, bytes, "earlier_fen", finding->earlier_fen);
    if (finding->before.count > 0) {
        put_list(json, bytes, "before", &finding->before);
        json_object_set_new(json, "continued", json_boolean(finding->continued));
    }
    if (finding->repeat > 0)
        put_number(json, "repeat", finding->repeat);
    put_string(json, bytes, "focus", finding->focus);
    put_list(json, bytes, "missing", &finding->missing);
    put_list(json, bytes, "extra", &finding->extra);
    put_string(json, bytes, "expected", finding->expected);
    put_string(json, bytes, "actual", finding->actual);
    json_object_set_new(json, "unreachable", json_boolean(finding->unreachable));
    json_object_set_new(json, "source", source_to_json(finding, bytes));
    put_number(json, "sightings", finding->sightings);
    put_number(json, "first_question", finding->first_question);
    put_number(json, "pieces_before", finding->pieces_before);
    put_number(json, "plies_before", finding->plies_before);
    if (finding->was_right)
        put_string(json, bytes, "was_right", finding->was_right);
    put_string(json, bytes, "reproduce", finding->reproduce);
    if (finding->suspects)
        json_object_set(json, "suspects", finding->suspects);
    if (finding->conversation)
        put_string(json, bytes, "conversation", finding->conversation);
    if (finding->greatest)
        put_number(json, "greatest", finding->greatest);
    if (finding->crash)
        json_object_set(json, "crash", finding->crash);
    if (json_object_size(bytes) > 0)
        json_object_set(json, "bytes", bytes);
    json_decref(bytes);
    return json;
}

/* Reading goes on after a failure, with empty values; only the first cause is reported. */
typedef struct {
    const json_t *bytes;
    Text *problem;
    bool failed;
} Reader;

static void refuse(Reader *reader, const char *key, const char *cause) {
    if (!reader->failed)
        text_printf(reader->problem, "a finding's \"%s\" %s", key, cause);
    reader->failed = true;
}

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value);
}

/* NULL unless `hex` is pairs of hexadecimal digits, none of them 00. */
static char *decode_hex(const char *hex) {
    if (!hex || strlen(hex) % 2 != 0 || hex[strspn(hex, "0123456789abcdef")] != '\0')
        return NULL;
    const size_t length = strlen(hex) / 2;
    char *string = allocate(length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        const char pair[] = {hex[2 * i], hex[2 * i + 1], '\0'};
        string[i] = (char)strtoul(pair, NULL, 16);
    }
    if (strlen(string) == length)
        return string;
    free(string);
    return NULL;
}

static char *restore_string(Reader *reader, const char *key, const json_t *value) {
    if (!json_is_string(value)) {
        refuse(reader, key, "is not a string");
        return NULL;
    }
    const json_t *hex = json_object_get(reader->bytes, key);
    char *string = hex ? decode_hex(json_string_value(hex)) : copy_string(json_string_value(value));
    if (!string)
        refuse(reader, key, "has damaged \"bytes\"");
    return string;
}

static char *get_string(Reader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return is_absent(value) ? NULL : restore_string(reader, key, value);
}

static uint64_t get_number(Reader *reader, const json_t *object, const char *key, uint64_t most) {
    const json_t *value = json_object_get(object, key);
    const json_int_t number = json_integer_value(value);
    if (is_absent(value) || (json_is_integer(value) && number >= 0 && (uint64_t)number <= most))
        return (uint64_t)number;
    refuse(reader, key, "is not a whole number within its range");
    return 0;
}

static bool get_flag(Reader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!is_absent(value) && !json_is_boolean(value))
        refuse(reader, key, "is not true or false");
    return json_is_true(value);
}

static StringList get_list(Reader *reader, const json_t *object, const char *key) {
    StringList list = {0};
    const json_t *array = json_object_get(object, key);
    if (!is_absent(array) && !json_is_array(array))
        refuse(reader, key, "is not a list");
    for (size_t i = 0; i < json_array_size(array); i++) {
        char item_key[KEY_SIZE];
        snprintf(item_key, sizeof item_key, "%s/%zu", key, i);
        char *item = restore_string(reader, item_key, json_array_get(array, i));
        if (item)
            string_list_add(&list, item);
        free(item);
    }
    return list;
}

static const char *kind_at(unsigned index) {
    return index < FINDING_KINDS ? finding_kind_name((FindingKind)index) : NULL;
}

static const char *severity_at(unsigned index) {
    return index < SEVERITIES ? severity_name((Severity)index) : NULL;
}

static const char *blame_at(unsigned index) {
    return index < BLAMES ? blame_name((Blame)index) : NULL;
}

static const char *topic_at(unsigned index) {
    return index < TOPIC_COUNT ? topic_name((Topic)index) : NULL;
}

static unsigned get_choice(Reader *reader, const json_t *object, const char *key,
                           const char *(*name_at)(unsigned index), unsigned fallback) {
    const json_t *value = json_object_get(object, key);
    if (is_absent(value))
        return fallback;
    for (unsigned index = 0; json_is_string(value) && name_at(index); index++)
        if (strcmp(name_at(index), json_string_value(value)) == 0)
            return index;
    refuse(reader, key, "is none that this version knows");
    return fallback;
}

static void refuse_with_error(Reader *reader, const char *key, const arb_error *error) {
    char *cause = format_string("cannot be played: %s", error->message);
    refuse(reader, key, cause);
    free(cause);
}

static void get_moves(Reader *reader, const json_t *json, Case *witness) {
    StringList moves = get_list(reader, json, "moves");
    arb_state state;
    arb_load_valid(&state, arb_mailbox(), &witness->start);
    for (size_t ply = 0; ply < moves.count; ply++) {
        arb_move move;
        arb_error error;
        if (!arb_uci_read(&state, moves.items[ply], &move, &error)) {
            refuse_with_error(reader, "moves", &error);
            break;
        }
        case_push(witness, move);
        arb_play(&state, move, &state);
    }
    string_list_free(&moves);
}

static void get_witness(Reader *reader, const json_t *json, Case *witness) {
    const arb_variant variant = get_flag(reader, json, "chess960") ? ARB_CHESS960 : ARB_STANDARD;
    char *fen = get_string(reader, json, "fen");
    arb_error error;
    if (fen && arb_fen_read(fen, variant, &witness->start, NULL, &error))
        get_moves(reader, json, witness);
    else if (fen)
        refuse_with_error(reader, "fen", &error);
    free(fen);
}

static void get_source(Reader *reader, const json_t *source, Finding *finding) {
    if (!is_absent(source) && !json_is_object(source))
        refuse(reader, "source", "is not an object");
    finding->file = get_string(reader, source, "file");
    finding->line_number = get_number(reader, source, "line", INT64_MAX);
    finding->game_number = get_number(reader, source, "game", INT64_MAX);
}

static void get_question(Reader *reader, const json_t *json, Finding *finding) {
    const Topic likely = finding->kind == KIND_COUNT ? ASK_COUNT : ASK_MOVES;
    get_witness(reader, json, &finding->witness);
    finding->topic = (Topic)get_choice(reader, json, "topic", topic_at, likely);
    finding->depth = (unsigned)get_number(reader, json, "depth", UINT_MAX);
    finding->text = get_string(reader, json, "text");
    finding->before = get_list(reader, json, "before");
    finding->continued = get_flag(reader, json, "continued");
    finding->repeat = get_number(reader, json, "repeat", MOST_TIMES_ASKED);
    finding->earlier_fen = get_string(reader, json, "earlier_fen");
}

static void get_fields(Reader *reader, const json_t *json, Finding *finding) {
    finding->id = get_string(reader, json, "id");
    finding->kind = (FindingKind)get_choice(reader, json, "kind", kind_at, KIND_MOVES);
    finding->blame = (Blame)get_choice(reader, json, "blame", blame_at, BLAME_SUBJECT);
    finding->severity = (Severity)get_choice(reader, json, "severity", severity_at, SEVERITY_FAULT);
    finding->tolerated = get_flag(reader, json, "tolerated");
    finding->known = get_flag(reader, json, "known");
    finding->rule = get_string(reader, json, "rule");
    finding->summary = get_string(reader, json, "summary");
    finding->detail = get_string(reader, json, "detail");
    get_question(reader, json, finding);
    finding->focus = get_string(reader, json, "focus");
    finding->missing = get_list(reader, json, "missing");
    finding->extra = get_list(reader, json, "extra");
    finding->expected = get_string(reader, json, "expected");
    finding->actual = get_string(reader, json, "actual");
    finding->unreachable = get_flag(reader, json, "unreachable");
    get_source(reader, json_object_get(json, "source"), finding);
    finding->sightings = get_number(reader, json, "sightings", INT64_MAX);
    finding->first_question = get_number(reader, json, "first_question", INT64_MAX);
    finding->pieces_before = (unsigned)get_number(reader, json, "pieces_before", 64);
    finding->plies_before = (size_t)get_number(reader, json, "plies_before", SIZE_MAX);
    finding->suspects = json_deep_copy(json_object_get(json, "suspects"));
    finding->conversation = get_string(reader, json, "conversation");
    finding->greatest = get_number(reader, json, "greatest", INT64_MAX);
    finding->crash = json_deep_copy(json_object_get(json, "crash"));
    finding->was_right = get_string(reader, json, "was_right");
    finding->reproduce = get_string(reader, json, "reproduce");
}

bool finding_from_json(const json_t *json, Finding *finding, Text *problem) {
    static const char *const required[] = {"id", "kind", "summary", "fen"};
    *finding = (Finding){0};
    if (!json_is_object(json)) {
        text_add(problem, "a finding is not an object");
        return false;
    }
    Reader reader = {.bytes = json_object_get(json, "bytes"), .problem = problem};
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (is_absent(json_object_get(json, required[i])))
            refuse(&reader, required[i], "is missing");
    get_fields(&reader, json, finding);
    if (reader.failed)
        finding_free(finding);
    return !reader.failed;
}

Finding finding_copy(const Finding *finding) {
    json_t *json = finding_to_json(finding);
    Finding copy;
    Text problem = {0};
    finding_from_json(json, &copy, &problem);
    text_free(&problem);
    json_decref(json);
    return copy;
}
