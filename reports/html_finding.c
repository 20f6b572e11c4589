#include "harness/rules/laws.h"
#include "reports/board_svg.h"
#include "reports/move_text.h"
#include "reports/sections.h"
#include "reports/wording.h"

#include <stdlib.h>
#include <string.h>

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
    Text arrows = {0};
    add_arrows(&arrows, &finding->missing, ARROW_MISSING);
    add_arrows(&arrows, &finding->extra, ARROW_EXTRA);
    const char *asked = finding->text ? finding->text : finding->focus;
    if (asked && finding->missing.count + finding->extra.count == 0)
        board_svg_arrow(&arrows, move_from_coordinates(asked), ARROW_PLAYED);
    board_svg(out, &position, as_seen(last_move(&finding->witness)), &arrows);
}

static void add_law(Text *out, const char *article) {
    if (article && *article)
        FILL(out, "finding/law", TEXT("part", law_part(article)), TEXT("article", article),
             TEXT("statement", law_statement(article)));
}

static void add_fact(Text *out, FactStyle style, const char *label, const char *value) {
    static const char *const parts[] = {[FACT_PLAIN] = "finding/fact",
                                        [FACT_SENTENCE] = "finding/fact",
                                        [FACT_MISSING] = "finding/missing",
                                        [FACT_EXTRA] = "finding/extra",
                                        [FACT_VERBATIM] = "finding/verbatim"};
    FILL(out, parts[style], TEXT("label", label), TEXT("value", value));
}

static void add_facts(Text *out, const Finding *finding) {
    FactList facts;
    finding_facts(finding, &facts);
    for (size_t i = 0; i < facts.count; i++)
        add_fact(out, facts.items[i].style, facts.items[i].label,
                 text_string(&facts.items[i].value));
    facts_free(&facts);
    char fen[ARB_FEN_SIZE];
    const char *offered = finding_offered_fen(finding);
    add_fact(out, FACT_VERBATIM, finding->witness.length ? "from" : "FEN",
             offered ? offered : case_fen(&finding->witness, fen));
    Text moves = {0};
    moves_add_san(&finding->witness, MAX_PLIES_NAMED, &moves);
    add_fact(out, FACT_PLAIN, "moves", text_string(&moves));
    text_free(&moves);
}

static void add_steps(Text *out, const Case *witness) {
    const size_t first = witness->length > MAX_STEPS_DRAWN ? witness->length - MAX_STEPS_DRAWN : 0;
    for (size_t ply = first; ply < witness->length; ply++) {
        const arb_position position = case_position_at(witness, ply);
        Text caption = {0}, arrow = {0}, board = {0};
        move_add_numbered(&position, witness->moves[ply], true, &caption);
        board_svg_arrow(&arrow, as_seen(witness->moves[ply]), ARROW_PLAYED);
        board_svg(&board, &position, ARB_NO_MOVE, &arrow);
        FILL(out, "finding/step", HTML("board", &board), TEXT("caption", text_string(&caption)));
        text_free(&caption);
    }
}

static Text crash_lines(const json_t *crash) {
    Text lines = {0};
    for (const char *rest = string_in(crash, "message"); *rest; rest += *rest == '\n') {
        char *line = format_string("%.*s", (int)strcspn(rest, "\n"), rest);
        FILL(&lines, "finding/crash_line", TEXT("line", line));
        rest += strlen(line);
        free(line);
    }
    return lines;
}

void add_finding_card(Text *out, const json_t *json, bool fixed) {
    Finding finding;
    Text problem = {0};
    if (!finding_from_json(json, &finding, &problem)) {
        FILL(out, "finding/unreadable", TEXT("problem", text_string(&problem)));
        text_free(&problem);
        return;
    }
    Text board = {0}, facts = {0}, law = {0}, steps = {0}, crash = crash_lines(finding.crash);
    /* A fault in reading a file has input bytes in place of a position. */
    if (!json_is_false(json_object_get(json, "board")) && finding.kind != KIND_SPEED) {
        add_board(&board, &finding);
        add_facts(&facts, &finding);
    }
    add_law(&law, finding.rule);
    add_steps(&steps, &finding.witness);
    FILL(out, "finding/card", FROM(json), TEXT("id", finding.id), TEXT("summary", finding.summary),
         TEXT("reproduce", finding.reproduce), NUMBER("folded", fixed || finding.known),
         NUMBER("is_fixed", fixed),
         NUMBER("unrepeated", json_is_false(json_object_get(json, "replays"))),
         NUMBER("is_long", finding.witness.length > MAX_STEPS_DRAWN), HTML("board", &board),
         HTML("facts", &facts), HTML("law", &law), HTML("steps", &steps),
         HTML("crash_lines", &crash));
    finding_free(&finding);
}
