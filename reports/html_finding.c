#include "reports/board_svg.h"
#include "reports/laws.h"
#include "reports/move_text.h"
#include "reports/sections.h"
#include "reports/wording.h"

#include "harness/support/memory.h"

enum { MAX_STEPS_DRAWN = 6, MAX_PLIES_NAMED = 400 };

static arb_move last_move(const Case *test_case) {
    return test_case->length ? test_case->moves[test_case->length - 1] : ARB_NO_MOVE;
}

/* Castling as people see it: to the king's new square, unless the king stays where it is. */
static arb_move as_seen(arb_move move) {
    const arb_square from = arb_move_from(move), rook = arb_move_to(move);
    const arb_square to = arb_square_at(rook > from ? 6 : 2, arb_rank_of(from));
    return arb_kind_of(move) == ARB_CASTLING && to != from ? arb_move_of(from, to, ARB_NORMAL)
                                                           : move;
}

static void add_arrows(Text *out, const StringList *moves, ArrowKind kind) {
    for (size_t i = 0; i < moves->count; i++)
        board_svg_arrow(out, move_from_coordinates(moves->items[i]), kind);
}

static void add_board(Text *out, const Finding *finding) {
    const arb_position position = finding_position(finding);
    board_svg_open(out, &position, as_seen(last_move(&finding->witness)));
    add_arrows(out, &finding->missing, ARROW_MISSING);
    add_arrows(out, &finding->extra, ARROW_EXTRA);
    const char *asked = finding->text ? finding->text : finding->focus;
    if (asked && finding->missing.count + finding->extra.count == 0)
        board_svg_arrow(out, move_from_coordinates(asked), ARROW_PLAYED);
    board_svg_close(out);
}

static void add_law(Text *out, const char *article) {
    if (article && *article)
        markup_printf(out, "<p class=\"law\"><b>FIDE Laws, %s%s</b> %s</p>\n", law_part(article),
                      article, law_statement(article));
}

static void add_fact(Text *out, const Fact *fact) {
    const char *value = text_string(&fact->value);
    if (fact->style == FACT_VERBATIM)
        markup_printf(out, "<dt>%s</dt><dd><code>%s</code></dd>\n", fact->label, value);
    else if (fact->style == FACT_PLAIN || fact->style == FACT_SENTENCE)
        add_fact_row(out, fact->label, value);
    else
        markup_printf(out, "<dt class=\"%s\">%s</dt><dd>%s</dd>\n",
                      tone_name(fact->style == FACT_EXTRA ? TONE_BAD : TONE_INFO), fact->label,
                      value);
}

/* Only a campaign's findings have these fields. */
static void add_history(Text *out, const json_t *json) {
    static const struct {
        const char *key, *label;
    } events[] = {{"first_seen", "first seen"},
                  {"last_seen", "last seen"},
                  {"fixed", "fixed"},
                  {"back", "came back"}};
    add_fact_row(out, "subject", string_in(json, "subject"));
    add_fact_row(out, "found by", string_in(json, "found_by"));
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const json_t *event = json_object_get(json, events[i].key);
        if (json_is_object(event))
            markup_printf(out, "<dt>%s</dt><dd>%s, revision <code>%s</code></dd>\n",
                          events[i].label, as_moment(string_in(event, "time")).text,
                          string_in(event, "revision"));
    }
    if (json_is_false(json_object_get(json, "replays")))
        add_fact_row(out, "note", "it did not show again when replayed");
}

static void add_facts(Text *out, const Finding *finding) {
    FactList facts;
    finding_facts(finding, &facts);
    for (size_t i = 0; i < facts.count; i++)
        add_fact(out, &facts.items[i]);
    facts_free(&facts);
    char fen[ARB_FEN_SIZE];
    const char *offered = finding_offered_fen(finding);
    markup_printf(out, "<dt>%s</dt><dd><code>%s</code></dd>\n",
                  finding->witness.length ? "from" : "FEN",
                  offered ? offered : case_fen(&finding->witness, fen));
    Text moves = {0};
    moves_add_san(&finding->witness, MAX_PLIES_NAMED, &moves);
    add_fact_row(out, "moves", text_string(&moves));
    text_free(&moves);
}

static void add_steps(Text *out, const Case *witness) {
    if (witness->length == 0)
        return;
    const size_t first = witness->length > MAX_STEPS_DRAWN ? witness->length - MAX_STEPS_DRAWN : 0;
    markup_printf(out, "<h4>The %ssteps that lead there</h4>\n<div class=\"steps\">\n",
                  first ? "last " : "");
    for (size_t ply = first; ply < witness->length; ply++) {
        const arb_position position = case_position_at(witness, ply);
        Text caption = {0};
        move_add_numbered(&position, witness->moves[ply], true, &caption);
        text_add(out, "<figure>");
        board_svg_open(out, &position, ARB_NO_MOVE);
        board_svg_arrow(out, as_seen(witness->moves[ply]), ARROW_PLAYED);
        board_svg_close(out);
        markup_printf(out, "<figcaption>%s</figcaption></figure>\n", text_string(&caption));
        text_free(&caption);
    }
    text_add(out, "</div>\n");
}

static void add_body(Text *out, const Finding *finding, const json_t *json) {
    /* A fault in reading a file has input bytes in place of a position. */
    const bool has_board = !json_is_false(json_object_get(json, "board"));
    text_add(out, "<div class=\"exhibit\">\n");
    if (has_board)
        add_board(out, finding);
    text_add(out, "<div class=\"stack\">\n");
    add_law(out, finding->rule);
    text_add(out, "<dl class=\"facts\">\n");
    if (has_board)
        add_facts(out, finding);
    else
        add_fact_row(out, "detail", string_in(json, "detail"));
    add_history(out, json);
    markup_printf(out, "<dt>id</dt><dd><code>%s</code></dd>\n</dl></div></div>\n", finding->id);
    add_steps(out, &finding->witness);
    add_command(out, finding->reproduce);
}

void add_finding_card(Text *out, const json_t *json, bool fixed) {
    Finding finding;
    Text problem = {0};
    if (!finding_from_json(json, &finding, &problem)) {
        markup_printf(out, "<p class=\"card bad toned\">%s</p>\n", text_string(&problem));
        text_free(&problem);
        return;
    }
    /* What needs no action is folded away. */
    const bool folded = fixed || finding.known;
    text_add(out, folded ? "<details class=\"card finding stack\"><summary>"
                         : "<article class=\"card finding stack\"><h3>");
    if (folded)
        add_badge(out, fixed ? TONE_GOOD : TONE_WARN, fixed ? "fixed" : "known");
    else
        add_badge(out, TONE_BAD, has_string(json, "state", "back") ? "is back" : "fails");
    markup_printf(out, " %s</%s>\n", finding.summary, folded ? "summary" : "h3");
    add_body(out, &finding, json);
    text_add(out, folded ? "</details>\n" : "</article>\n");
    finding_free(&finding);
}
