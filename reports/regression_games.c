/* Regression tests for keys, copies, edits and PGN. */
#include "harness/cases/edits.h"
#include "harness/cases/generate/neighbours.h"
#include "harness/cases/generate/pgn_text.h"
#include "harness/rules/board.h"
#include "reports/test_steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_key(Script *script, const Finding *finding) {
    const Case *witness = &finding->witness;
    const bool undoes = is_word(finding->text, "undo");
    Case other = {.start = case_end(witness)};
    const bool must_differ = strchr(finding->text, '/');
    if (must_differ)
        arb_fen_read(finding->text, witness->start.chess960 ? ARB_CHESS960 : ARB_STANDARD,
                     &other.start, NULL, NULL);
    if (is_word(finding->text, "transposed"))
        transpose(witness, &other);
    if (is_word(finding->text, "later"))
        other.start.fullmove_number = other.start.fullmove_number % 100 + 60;
    add_set_up(script, witness, witness->length - undoes);
    step(script, "keep", "first", bare_phrase(script, "key"));
    if (undoes) {
        add_moves(script, witness, witness->length - 1, witness->length);
        step(script, "undo", NULL, NULL);
    } else {
        add_set_up(script, &other, other.length);
    }
    step(script, must_differ ? "differ" : "equal", bare_phrase(script, "key"), "first");
    case_free(&other);
}

void test_verify(Script *script, const Finding *finding) {
    add_witness(script, finding);
    if (is_word(finding->text, "undo"))
        step(script, "undo", NULL, NULL);
    step(script, "verify", NULL, NULL);
}

/* What a copy or an edited board must answer, as questions/view.c words it. */
static void expect_part(Script *script, const Finding *finding) {
    char list[16], relation[16], item[MOVE_TEXT_SIZE], status[48];
    const char *expected = finding->expected ? finding->expected : "";
    if (is_word(finding->focus, "verify")) {
        step(script, "verify", NULL, NULL);
    } else if (is_word(finding->focus, "key")) {
        step(script, "keep", "first", bare_phrase(script, "key"));
        step(script, finding->witness.start.chess960 ? "load960" : "load",
             bare_phrase(script, "fen"), NULL);
        step(script, "equal", bare_phrase(script, "key"), "first");
    } else if (is_word(finding->focus, "status") && sscanf(expected, "%47[^:]", status) == 1) {
        add_expectation(script, strstr(expected, ":true"), bare_phrase(script, status));
    } else if (sscanf(expected, "%15s %15s %15s", list, relation, item) == 3 &&
               starts_with(relation, "with")) {
        add_listed_move(script, list, item, is_word(relation, "with"));
    } else {
        add_expected_fen(script, finding);
    }
}

void test_copy(Script *script, const Finding *finding) {
    const Case *witness = &finding->witness;
    const char *recipe = finding->text ? finding->text : "";
    const size_t after = starts_with(recipe, "play ") ? strtoul(recipe + 5, NULL, 10) : 0;
    const bool is_about_key = is_word(finding->focus, "key");
    if (is_about_key) {
        add_set_up(script, witness, witness->length - is_word(recipe, "undo"));
        step(script, "keep", "first", bare_phrase(script, "key"));
    }
    add_set_up(script, witness, witness->length - after);
    step(script, "copy", NULL, NULL);
    add_moves(script, witness, witness->length - after, witness->length);
    if (is_word(recipe, "undo"))
        step(script, "undo", NULL, NULL);
    if (is_about_key)
        step(script, "equal", bare_phrase(script, "key"), "first");
    else
        expect_part(script, finding);
}

static EditSeries add_edits(Script *script, const Finding *finding) {
    EditSeries series = {0};
    edits_read(finding->text, &series);
    add_witness(script, finding);
    for (const Edit *edit = series.edits; edit < series.edits + series.count; edit++) {
        const char *square = quoted(script, square_name(edit->square));
        if (edit->piece)
            step(script, "put", quoted(script, (char[]){piece_letter(edit->piece), '\0'}), square);
        else
            step(script, "remove", square, NULL);
    }
    if (*series.move)
        step(script, "play", quoted(script, series.move), NULL);
    return series;
}

void test_edits(Script *script, const Finding *finding) {
    const EditSeries series = add_edits(script, finding);
    const arb_position end = case_end(&finding->witness);
    const arb_position edited = edited_position(&end, &series, series.count);
    char fen[ARB_FEN_SIZE];
    arb_fen_write_as(&edited, ARB_EP_ALWAYS, ARB_RIGHTS_XFEN, fen);
    fen[strcspn(fen, " ")] = '\0';
    if (is_word(finding->focus, "refuses") || is_word(finding->focus, "placement"))
        add_expectation(script, true,
                        phrase(script, "starts", bare_phrase(script, "fen"), quoted(script, fen)));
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

void test_readpgn(Script *script, const Finding *finding) {
    const char *pgn = game_text(script, finding);
    if (is_word(finding->expected, "rejected")) {
        step(script, "refuses", pgn, NULL);
        return;
    }
    step(script, "readpgn", pgn, NULL);
    add_expected_fen(script, finding);
}

/* The moves must also come back through the library's own reader. */
void test_writepgn(Script *script, const Finding *finding) {
    if (finding->text && edits_read(finding->text, &(EditSeries){0}))
        add_edits(script, finding);
    else if (finding->text && !is_word(finding->text, "undo"))
        step(script, "readpgn", game_text(script, finding), NULL);
    else
        add_witness(script, finding);
    if (is_word(finding->text, "undo"))
        step(script, "undo", NULL, NULL);
    const char *written = bare_phrase(script, "writepgn");
    const char *focus = finding->focus;
    const bool is_whole = is_word(focus, "length") || is_word(focus, "unreadable");
    char words[ARB_FEN_SIZE + 1];
    snprintf(words, sizeof words, "%s%s", finding->expected ? finding->expected : "",
             is_word(focus, "move-number") ? "." : "");
    if (!finding->expected || is_word(focus, "fails"))
        step(script, "evaluate", written, NULL);
    else if (!is_whole)
        add_expectation(script, true, phrase(script, "mentions", written, quoted(script, words)));
    if (is_whole || is_word(focus, "san")) {
        step(script, "keep", "first", bare_phrase(script, "fen"));
        step(script, "readpgn", written, NULL);
        step(script, "equal", bare_phrase(script, "fen"), "first");
    }
}
