#include "reports/regression.h"

#include "reports/test_steps.h"
#include "reports/wording.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void test_list(Script *script, const Finding *finding) {
    const bool is_san = finding->topic == ASK_SAN;
    const bool names_moves = finding->missing.count + finding->extra.count > 0;
    const char *list = is_san && names_moves ? "moves" : topic_name(finding->topic);
    add_witness(script, finding);
    if (strstr(finding->id, ".duplicate")) {
        step(script, "equal", phrase(script, "size", bare_phrase(script, list), NULL),
             finding->expected);
    } else if (names_moves) {
        for (size_t i = 0; i < finding->missing.count; i++)
            add_listed_move(script, list, finding->missing.items[i], true);
        for (size_t i = 0; i < finding->extra.count; i++)
            add_listed_move(script, list, finding->extra.items[i], false);
    } else if (is_san && finding->expected) {
        add_expectation(
            script, true,
            phrase(script, "has", bare_phrase(script, list), quoted(script, finding->expected)));
    } else {
        step(script, "evaluate", bare_phrase(script, list), NULL);
    }
}

static void test_count(Script *script, const Finding *finding) {
    char depth[16], nodes[24];
    arb_state state;
    case_state_at(&finding->witness, finding->witness.length, arb_bitboard(), &state);
    snprintf(depth, sizeof depth, "%u", finding->depth);
    snprintf(nodes, sizeof nodes, "%ju", (uintmax_t)arb_count(&state, finding->depth));
    add_witness(script, finding);
    step(script, "equal", phrase(script, "perft", depth, NULL), nodes);
}

static void test_position(Script *script, const Finding *finding) {
    add_witness(script, finding);
    for (unsigned ply = 0; finding->topic == ASK_UNDO && ply < finding->depth; ply++)
        step(script, "undo", NULL, NULL);
    add_expected_fen(script, finding);
}

static void test_status(Script *script, const Finding *finding) {
    add_witness(script, finding);
    if (finding->kind == KIND_STATUS)
        add_expectation(script, is_word(finding->expected, "true"),
                        bare_phrase(script, finding->focus));
    for (Status status = 0; finding->kind != KIND_STATUS && status < STATUS_COUNT; status++)
        if (script_has(script, status_name(status)))
            step(script, "evaluate", bare_phrase(script, status_name(status)), NULL);
}

static void test_offer(Script *script, const Finding *finding) {
    static const char *const calls[] = {
        [ASK_ACCEPTS_MOVE] = "try", [ASK_ACCEPTS_SAN] = "trysan", [ASK_ACCEPTS_FEN] = "tryfen"};
    const char *call = phrase(script, calls[finding->topic], quoted(script, finding->text), NULL);
    const bool expects_fen = finding->expected && strchr(finding->expected, '/');
    add_witness(script, finding);
    if (finding->expected)
        add_expectation(script, expects_fen || is_word(finding->expected, "accepted"), call);
    else
        step(script, "evaluate", call, NULL);
    if (expects_fen)
        add_expected_fen(script, finding);
}

static void add_test(Script *script, const Finding *finding, Text *out) {
    static void (*const tests[TOPIC_COUNT])(Script *, const Finding *) = {
        [ASK_MOVES] = test_list,         [ASK_SAN] = test_list,
        [ASK_CAPTURES] = test_list,      [ASK_CHECKS] = test_list,
        [ASK_COUNT] = test_count,        [ASK_POSITION] = test_position,
        [ASK_UNDO] = test_position,      [ASK_STATUS] = test_status,
        [ASK_ACCEPTS_MOVE] = test_offer, [ASK_ACCEPTS_SAN] = test_offer,
        [ASK_ACCEPTS_FEN] = test_offer,  [ASK_KEY] = test_key,
        [ASK_VERIFY] = test_verify,      [ASK_COPY] = test_copy,
        [ASK_PUT] = test_edits,          [ASK_REMOVE] = test_edits,
        [ASK_READPGN] = test_readpgn,    [ASK_WRITEPGN] = test_writepgn};
    Text name = {0}, title = {0};
    for (const char *letter = finding->id; *letter; letter++)
        text_printf(&name, "%c", isalnum((unsigned char)*letter) ? *letter : '_');
    add_finding_title(&title, finding);
    text_clear(&script->text);
    script->lacks_phrase = !tests[finding->topic] || finding->kind == KIND_SPEED;
    if (finding->earlier_fen)
        step(script, "load", quoted(script, finding->earlier_fen), NULL);
    if (!script->lacks_phrase)
        tests[finding->topic](script, finding);
    if (script->lacks_phrase)
        text_add(out, phrase(script, "untested", finding->id, NULL));
    else
        text_printf(out, "%s%s%s", phrase(script, "open", name.data, title.data),
                    text_string(&script->text), bare_phrase(script, "close"));
    text_free(&name);
    text_free(&title);
}

void report_regression_tests(const Result *result, Text *out) {
    const FindingList *findings = &result->findings;
    Script script = {.library = result->library};
    text_add(out, phrase(&script, "head", bare_phrase(&script, "imports"), NULL));
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].blame == BLAME_SUBJECT)
            add_test(&script, &findings->items[i], out);
    text_add(out, bare_phrase(&script, "foot"));
    script_free(&script);
}
