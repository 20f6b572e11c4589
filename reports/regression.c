#include "reports/regression.h"

#include "harness/cases/edits.h"
#include "harness/cases/generate/neighbours.h"
#include "harness/cases/generate/pgn_text.h"
#include "harness/questions/position.h"
#include "harness/rules/board.h"
#include "reports/test_script.h"
#include "reports/wording.h"

#include <arbiter/san.h>
#include <arbiter/uci.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is(const char *text, const char *word) {
    return text && strcmp(text, word) == 0;
}

static const char *asked(Script *script, const char *name) {
    return phrase(script, name, NULL, NULL);
}

static void play(Script *script, const Case *test_case, size_t first, size_t end) {
    const bool in_san = !script_has(script, "play");
    Text moves = {0};
    arb_state state;
    case_state_at(test_case, first, arb_bitboard(), &state);
    for (size_t ply = first; ply < end; ply++) {
        const arb_move move = test_case->moves[ply];
        char text[ARB_SAN_SIZE];
        text_printf(&moves, "%s%s", moves.length ? " " : "",
                    in_san ? arb_san_write(&state, move, ARB_ENGLISH, text)
                           : arb_uci_write(move, test_case->start.chess960, text));
        arb_play(&state, move, &state);
    }
    if (moves.length > 0)
        step(script, in_san ? "playsan" : "play", quoted(script, moves.data), NULL);
    text_free(&moves);
}

static void set_up(Script *script, const Case *test_case, size_t plies) {
    char fen[ARB_FEN_SIZE];
    step(script, test_case->start.chess960 ? "load960" : "load",
         quoted(script, case_fen(test_case, fen)), NULL);
    play(script, test_case, 0, plies);
}

static void set_up_witness(Script *script, const Finding *finding) {
    set_up(script, &finding->witness, finding->witness.length);
}

static void expect(Script *script, bool holds, const char *expression) {
    step(script, holds ? "true" : "false", expression, NULL);
}

static void expect_move(Script *script, const char *list, const char *move, bool is_listed) {
    const char *item = quoted(script, move);
    if (script_has(script, "move"))
        item = phrase(script, "move", item, NULL);
    expect(script, is_listed, phrase(script, "has", asked(script, list), item));
}

/* As many fields as the library writes. After a failure, nothing is expected but an answer. */
static void expect_fen(Script *script, const Finding *finding) {
    const FenFields expected = split_fen(finding->expected ? finding->expected : "");
    const int written = *asked(script, "fields") - '0';
    Text fen = {0};
    for (int field = 0; field < expected.count && field < written; field++)
        text_printf(&fen, "%s%s", field ? " " : "", expected.fields[field]);
    step(script, strchr(expected.fields[0], '/') ? "equal" : "evaluate", asked(script, "fen"),
         quoted(script, fen.data));
    text_free(&fen);
}

static void test_list(Script *script, const Finding *finding) {
    const bool is_san = finding->topic == ASK_SAN;
    const bool names_moves = finding->missing.count + finding->extra.count > 0;
    const char *list = is_san && names_moves ? "moves" : topic_name(finding->topic);
    set_up_witness(script, finding);
    if (strstr(finding->id, ".duplicate")) {
        step(script, "equal", phrase(script, "size", asked(script, list), NULL), finding->expected);
    } else if (names_moves) {
        for (size_t i = 0; i < finding->missing.count; i++)
            expect_move(script, list, finding->missing.items[i], true);
        for (size_t i = 0; i < finding->extra.count; i++)
            expect_move(script, list, finding->extra.items[i], false);
    } else if (is_san && finding->expected) {
        expect(script, true,
               phrase(script, "has", asked(script, list), quoted(script, finding->expected)));
    } else {
        step(script, "evaluate", asked(script, list), NULL);
    }
}

static void test_count(Script *script, const Finding *finding) {
    char depth[16], nodes[24];
    arb_state state;
    case_state_at(&finding->witness, finding->witness.length, arb_bitboard(), &state);
    snprintf(depth, sizeof depth, "%u", finding->depth);
    snprintf(nodes, sizeof nodes, "%ju", (uintmax_t)arb_count(&state, finding->depth));
    set_up_witness(script, finding);
    step(script, "equal", phrase(script, "perft", depth, NULL), nodes);
}

static void test_position(Script *script, const Finding *finding) {
    set_up_witness(script, finding);
    for (unsigned ply = 0; finding->topic == ASK_UNDO && ply < finding->depth; ply++)
        step(script, "undo", NULL, NULL);
    expect_fen(script, finding);
}

static void test_status(Script *script, const Finding *finding) {
    set_up_witness(script, finding);
    if (finding->kind == KIND_STATUS)
        expect(script, is(finding->expected, "true"), asked(script, finding->focus));
    for (Status status = 0; finding->kind != KIND_STATUS && status < STATUS_COUNT; status++)
        if (script_has(script, status_name(status)))
            step(script, "evaluate", asked(script, status_name(status)), NULL);
}

static void test_offer(Script *script, const Finding *finding) {
    static const char *const calls[] = {
        [ASK_ACCEPTS_MOVE] = "try", [ASK_ACCEPTS_SAN] = "trysan", [ASK_ACCEPTS_FEN] = "tryfen"};
    const char *call = phrase(script, calls[finding->topic], quoted(script, finding->text), NULL);
    const bool expects_fen = finding->expected && strchr(finding->expected, '/');
    set_up_witness(script, finding);
    if (finding->expected)
        expect(script, expects_fen || is(finding->expected, "accepted"), call);
    else
        step(script, "evaluate", call, NULL);
    if (expects_fen)
        expect_fen(script, finding);
}

static void test_key(Script *script, const Finding *finding) {
    const Case *witness = &finding->witness;
    const bool undoes = is(finding->text, "undo");
    Case other = {.start = case_end(witness)};
    const bool must_differ = strchr(finding->text, '/');
    if (must_differ)
        arb_fen_read(finding->text, witness->start.chess960 ? ARB_CHESS960 : ARB_STANDARD,
                     &other.start, NULL, NULL);
    if (is(finding->text, "transposed"))
        transpose(witness, &other);
    if (is(finding->text, "later"))
        other.start.fullmove_number = other.start.fullmove_number % 100 + 60;
    set_up(script, witness, witness->length - undoes);
    step(script, "keep", "first", asked(script, "key"));
    if (undoes) {
        play(script, witness, witness->length - 1, witness->length);
        step(script, "undo", NULL, NULL);
    } else {
        set_up(script, &other, other.length);
    }
    step(script, must_differ ? "differ" : "equal", asked(script, "key"), "first");
    case_free(&other);
}

static void test_verify(Script *script, const Finding *finding) {
    set_up_witness(script, finding);
    if (is(finding->text, "undo"))
        step(script, "undo", NULL, NULL);
    step(script, "verify", NULL, NULL);
}

/* What a copy or an edited board must answer, as questions/view.c words it. */
static void expect_part(Script *script, const Finding *finding) {
    char list[16], relation[16], item[MOVE_TEXT_SIZE], status[48];
    const char *expected = finding->expected ? finding->expected : "";
    if (is(finding->focus, "verify")) {
        step(script, "verify", NULL, NULL);
    } else if (is(finding->focus, "key")) {
        step(script, "keep", "first", asked(script, "key"));
        step(script, finding->witness.start.chess960 ? "load960" : "load", asked(script, "fen"),
             NULL);
        step(script, "equal", asked(script, "key"), "first");
    } else if (is(finding->focus, "status") && sscanf(expected, "%47[^:]", status) == 1) {
        expect(script, strstr(expected, ":true"), asked(script, status));
    } else if (sscanf(expected, "%15s %15s %15s", list, relation, item) == 3 &&
               starts_with(relation, "with")) {
        expect_move(script, list, item, is(relation, "with"));
    } else {
        expect_fen(script, finding);
    }
}

static void test_copy(Script *script, const Finding *finding) {
    const Case *witness = &finding->witness;
    const char *recipe = finding->text ? finding->text : "";
    const size_t after = starts_with(recipe, "play ") ? strtoul(recipe + 5, NULL, 10) : 0;
    set_up(script, witness, witness->length - after);
    step(script, "copy", NULL, NULL);
    play(script, witness, witness->length - after, witness->length);
    if (is(recipe, "undo"))
        step(script, "undo", NULL, NULL);
    expect_part(script, finding);
}

static void test_edits(Script *script, const Finding *finding) {
    EditSeries series = {0};
    edits_read(finding->text, &series);
    set_up_witness(script, finding);
    for (const Edit *edit = series.edits; edit < series.edits + series.count; edit++) {
        const char *square = quoted(script, square_name(edit->square));
        if (edit->piece)
            step(script, "put", quoted(script, (char[]){piece_letter(edit->piece), '\0'}), square);
        else
            step(script, "remove", square, NULL);
    }
    if (*series.move)
        step(script, "play", quoted(script, series.move), NULL);
    const arb_position end = case_end(&finding->witness);
    const arb_position edited = edited_position(&end, &series, series.count);
    char fen[ARB_FEN_SIZE];
    arb_fen_write_as(&edited, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, fen);
    fen[strcspn(fen, " ")] = '\0';
    if (is(finding->focus, "refuses") || is(finding->focus, "placement"))
        expect(script, true, phrase(script, "starts", asked(script, "fen"), quoted(script, fen)));
    else
        expect_part(script, finding);
}

static const char *game_text(Script *script, const Finding *finding) {
    Text pgn = {0};
    pgn_compose(&finding->witness, finding->text ? finding->text : "", &pgn);
    const char *literal = quoted(script, text_string(&pgn));
    text_free(&pgn);
    return literal;
}

static void test_readpgn(Script *script, const Finding *finding) {
    const char *pgn = game_text(script, finding);
    if (is(finding->expected, "rejected")) {
        step(script, "refuses", pgn, NULL);
        return;
    }
    step(script, "readpgn", pgn, NULL);
    expect_fen(script, finding);
}

/* Where no one word of the game is wrong, the library's own reader is the judge. */
static void test_writepgn(Script *script, const Finding *finding) {
    if (finding->text && !is(finding->text, "undo"))
        step(script, "readpgn", game_text(script, finding), NULL);
    else
        set_up_witness(script, finding);
    if (is(finding->text, "undo"))
        step(script, "undo", NULL, NULL);
    const char *written = asked(script, "writepgn");
    if (is(finding->focus, "length") || is(finding->focus, "unreadable")) {
        step(script, "keep", "first", asked(script, "fen"));
        step(script, "readpgn", written, NULL);
        step(script, "equal", asked(script, "fen"), "first");
    } else if (finding->expected && !is(finding->focus, "fails")) {
        expect(script, true,
               phrase(script, "mentions", written, quoted(script, finding->expected)));
    } else {
        step(script, "evaluate", written, NULL);
    }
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
                    text_string(&script->text), asked(script, "close"));
    text_free(&name);
    text_free(&title);
}

void report_regression_tests(const Result *result, Text *out) {
    const FindingList *findings = &result->findings;
    Script script = {.library = result->library};
    text_add(out, phrase(&script, "head", asked(&script, "imports"), NULL));
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].blame == BLAME_SUBJECT)
            add_test(&script, &findings->items[i], out);
    text_add(out, asked(&script, "foot"));
    script_free(&script);
}
