#include "reports/tests/samples.h"

static void assert_same_string(const char *one, const char *other) {
    cr_assert(one && other ? strcmp(one, other) == 0 : one == other);
}

/* Through text, as a store or a baseline has it. */
static Finding stored_and_read(const Finding *finding) {
    json_t *json = finding_to_json(finding);
    char *text = json_dumps(json, 0);
    json_t *loaded = json_loads(text, 0, NULL);
    Finding restored;
    Text problem = {0};
    cr_assert(finding_from_json(loaded, &restored, &problem), "%s", text_string(&problem));
    json_decref(loaded);
    json_decref(json);
    free(text);
    return restored;
}

Test(finding_json, restores_every_field_and_every_byte) {
    Finding finding = sample_hostile_finding();
    char bytes[300] = "\\xff";
    for (int byte = 1; byte < 256; byte++)
        bytes[3 + byte] = (char)byte;
    free(finding.text);
    finding.text = copy_string(bytes);
    finding.kind = KIND_PROTOCOL, finding.blame = BLAME_REFERENCE, finding.topic = ASK_BEST_MOVE;
    finding.known = finding.unreachable = true;
    finding.depth = 2, finding.line_number = 3, finding.game_number = 4, finding.sightings = 5;
    finding.first_question = 6, finding.pieces_before = 7, finding.plies_before = 8;

    Finding copy = stored_and_read(&finding);
    cr_assert_str_eq(copy.text, bytes);
    const char *strings[] = {
        copy.summary,   copy.rule,           copy.detail,          copy.earlier_fen,
        copy.focus,     copy.expected,       copy.actual,          copy.file,
        copy.reproduce, copy.extra.items[0], copy.missing.items[1]};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        assert_same_string(strings[i], HOSTILE);
    cr_assert(copy.kind == KIND_PROTOCOL && copy.blame == BLAME_REFERENCE);
    cr_assert(copy.topic == ASK_BEST_MOVE && copy.known && copy.unreachable);
    cr_assert(copy.depth == 2 && copy.line_number == 3 && copy.game_number == 4);
    cr_assert(copy.sightings == 5 && copy.first_question == 6);
    cr_assert(copy.pieces_before == 7 && copy.plies_before == 8);
    finding_free(&copy);
    finding_free(&finding);
}

Test(finding_json, restores_the_witness_exactly) {
    static const struct {
        const char *fen, *moves;
        bool chess960;
    } witnesses[] = {{"4k3/8/8/8/4P3/8/8/4K3 b - e3 0 9", "e8d8", false},
                     {"r3k3/1P6/8/8/8/8/8/4K2R w Kq - 41 70", "e1g1 e8d7 b7a8n", false},
                     {"4k3/8/8/8/8/8/8/RR1K2R1 w BG - 0 1", "d1b1", true},
                     {"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", true},
                     {"4k3/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1", true}};
    for (size_t i = 0; i < COUNT_OF(witnesses); i++) {
        Finding finding = sample_finding(witnesses[i].fen, witnesses[i].moves);
        finding.witness.start.chess960 = witnesses[i].chess960;
        Finding copy = stored_and_read(&finding);
        cr_assert_arr_eq(&copy.witness.start, &finding.witness.start, sizeof(arb_position));
        cr_assert_eq(copy.witness.length, finding.witness.length);
        cr_assert_arr_eq(copy.witness.moves, finding.witness.moves,
                         copy.witness.length * sizeof(arb_move));
        cr_assert(!copy.rule && !copy.file && !copy.text);
        finding_free(&copy);
        finding_free(&finding);
    }
}

Test(finding_json, always_has_the_fields_of_the_contract) {
    static const char *const keys[] = {
        "id",       "kind",  "blame",   "known", "rule",     "summary", "fen",    "moves",
        "chess960", "depth", "missing", "extra", "expected", "actual",  "source", "reproduce"};
    Finding finding = sample_finding(ARB_START_FEN, "");
    json_t *json = finding_to_json(&finding);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        cr_assert(json_object_get(json, keys[i]), "%s", keys[i]);
    json_decref(json);
    finding_free(&finding);
}

/* The cause of refusing a sound finding with those fields changed; "" if it is read. */
static const char *cause_with(const char *changes) {
    static Text problem;
    text_clear(&problem);
    Finding finding = sample_castling();
    json_t *json = finding_to_json(&finding);
    finding_free(&finding);
    cr_assert_eq(json_object_update_new(json, json_loads(changes, 0, NULL)), 0, "%s", changes);
    const bool read = finding_from_json(json, &finding, &problem);
    cr_assert_eq(read, problem.length == 0);
    finding_free(&finding);
    json_decref(json);
    return text_string(&problem);
}

Test(finding_json, refuses_damage_by_cause) {
    static const char *const damage[][2] = {
        {"{\"id\": null}", "\"id\" is missing"},
        {"{\"summary\": 3}", "\"summary\" is not a string"},
        {"{\"kind\": \"odd\"}", "\"kind\" is none"},
        {"{\"topic\": 1}", "\"topic\" is none"},
        {"{\"fen\": \"8/8/8/8/8/8/8/8 w - - 0 1\"}", "\"fen\" cannot be played"},
        {"{\"moves\": [\"e1g1\"]}", "\"moves\" cannot be played"},
        {"{\"moves\": \"e1d1\"}", "\"moves\" is not a list"},
        {"{\"extra\": [1]}", "\"extra/0\" is not a string"},
        {"{\"depth\": -1}", "\"depth\" is not a whole number"},
        {"{\"depth\": 4294967296}", "\"depth\" is not a whole number"},
        {"{\"known\": 1}", "\"known\" is not true or false"},
        {"{\"source\": []}", "\"source\" is not an object"},
        {"{\"bytes\": {\"rule\": \"4\"}}", "damaged"},
        {"{\"bytes\": {\"rule\": \"zz\"}}", "damaged"},
        {"{\"bytes\": {\"rule\": \"4100\"}}", "damaged"}};
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        const char *cause = cause_with(damage[i][0]);
        assert_contains(cause, damage[i][1]);
    }
    Finding finding;
    Text problem = {0};
    cr_assert_not(finding_from_json(json_true(), &finding, &problem));
    assert_contains(text_string(&problem), "not an object");
    text_free(&problem);
}

Test(finding_json, ignores_unknown_fields) {
    cr_assert_str_empty(cause_with("{\"later\": {\"a\": 1}, \"topic\": null}"));
}
