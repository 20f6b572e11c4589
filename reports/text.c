#include "reports/board_text.h"
#include "reports/move_text.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include "harness/campaign/database.h"
#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 100,
    SIDE_COLUMN = 25, /* where the facts start, beside the board */
    VALUE_COLUMN = 15,
    MAX_PLIES_IN_FULL = 6,
    MAX_PLIES_IN_SAN = 40,
    MAX_ERRORS_SHOWN = 100,
    MAX_WARNINGS_SHOWN = 20
};

/* Select Graphic Rendition codes. */
static const char red[] = "1;31", green[] = "1;32", yellow[] = "1;33", blue[] = "1;34";
static const char bold[] = "1", faint[] = "2";

static void add_styled(Text *out, bool color, const char *style, const char *string) {
    if (color)
        text_printf(out, "\033[%sm", style);
    text_add_printable(out, string);
    if (color)
        text_add(out, "\033[0m");
}

static void add_line(Text *out, const char *prefix, const char *string) {
    text_add(out, prefix);
    text_add_printable(out, string);
    text_add(out, "\n");
}

/* Breaks at spaces, but keeps a move with the bracket or the number beside it. */
static void wrap(const char *string, size_t width, StringList *lines) {
    Text line = {0};
    while (*string) {
        size_t length = strcspn(string, " ");
        while (string[length] == ' ' &&
               (string[length + 1] == '(' || (length > 0 && string[length - 1] == '.')))
            length += 1 + strcspn(string + length + 1, " ");
        if (line.length > 0 && line.length + 1 + length > width) {
            string_list_add(lines, text_string(&line));
            text_clear(&line);
        }
        text_add(&line, line.length ? " " : "");
        text_add_bytes(&line, string, length);
        string += length + (string[length] == ' ');
    }
    string_list_add(lines, text_string(&line));
    text_free(&line);
}

/* Continues a line that has reached `column`. */
static void add_wrapped(Text *out, const char *string, int column) {
    StringList lines = {0};
    wrap(string, LINE_WIDTH - column, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(out, "%*s", i ? column : 0, "");
        text_add_printable(out, lines.items[i]);
        text_add(out, "\n");
    }
    string_list_free(&lines);
}

static void add_side_lines(const Fact *fact, bool pads, bool color, StringList *side) {
    static const char *const styles[] = {
        [FACT_PLAIN] = faint, [FACT_MISSING] = blue, [FACT_EXTRA] = red, [FACT_VERBATIM] = faint};
    const bool labelled = fact->style != FACT_SENTENCE;
    const int indent = labelled ? (int)strlen(fact->label) + 2 : 0;
    StringList lines = {0};
    if (fact->style == FACT_VERBATIM)
        string_list_add(&lines, text_string(&fact->value));
    else
        wrap(text_string(&fact->value), LINE_WIDTH - SIDE_COLUMN - indent, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        Text line = {0};
        if (i == 0 && labelled) {
            add_styled(&line, color, styles[fact->style], fact->label);
            text_add(&line, pads ? ":   " : ": ");
        }
        text_printf(&line, "%*s", i ? indent : 0, "");
        text_add_printable(&line, lines.items[i]);
        string_list_add(side, text_string(&line));
        text_free(&line);
    }
    string_list_free(&lines);
}

static void add_board_and_facts(const Finding *finding, bool color, Text *out) {
    const arb_position position = finding_position(finding);
    FactList facts;
    finding_facts(finding, &facts);
    StringList side = {0};
    for (size_t i = 0; i < facts.count; i++) {
        /* Expected and actual values line up, so that the eye finds the difference. */
        const bool pads = i > 0 && strcmp(facts.items[i - 1].label, "expected") == 0 &&
                          strcmp(facts.items[i].label, "actual") == 0;
        add_side_lines(&facts.items[i], pads, color, &side);
    }
    for (unsigned line = 0; line < BOARD_TEXT_LINES || line < side.count; line++) {
        char rank[BOARD_TEXT_WIDTH + 1] = "";
        if (line < BOARD_TEXT_LINES)
            board_text_line(&position, line, rank);
        if (line < side.count)
            text_printf(out, "  %-*s%s\n", SIDE_COLUMN - 2, rank, side.items[line]);
        else
            text_printf(out, "  %s\n", rank);
    }
    string_list_free(&side);
    facts_free(&facts);
}

static void add_witness(const Case *witness, Text *out) {
    static const char label[] = "  moves: ";
    char fen[ARB_FEN_SIZE];
    text_printf(out, "  %s\n", case_fen(witness, fen));
    if (witness->length == 0)
        return;
    const bool in_full = witness->length <= MAX_PLIES_IN_FULL;
    Text moves = {0};
    if (in_full) {
        case_add_moves(witness, &moves);
        text_add(&moves, " (");
    }
    moves_add_san(witness, MAX_PLIES_IN_SAN, &moves);
    text_add(&moves, in_full ? ")" : "");
    text_add(out, label);
    add_wrapped(out, text_string(&moves), sizeof label - 1);
    text_free(&moves);
    const Case end = {.start = case_end(witness)};
    text_printf(out, "  gives: %s\n", case_fen(&end, fen));
}

static void add_title(const Finding *finding, const char *label, const char *style, bool color,
                      Text *out) {
    Text title = {0};
    add_finding_title(&title, finding);
    add_styled(out, color, style, label);
    text_add(out, "  ");
    add_styled(out, color, bold, text_string(&title));
    text_add(out, "\n");
    text_free(&title);
}

void report_crash_text(const json_t *crash, Text *out) {
    const char *message = json_string_value(json_object_get(crash, "message"));
    for (const char *line = message; line && *line; line += *line == '\n') {
        char *copy = format_string("%.*s", (int)strcspn(line, "\n"), line);
        add_line(out, "  | ", copy);
        line += strlen(copy);
        free(copy);
    }
}

static void add_suspects(const json_t *suspects, Text *out) {
    for (size_t i = 0; i < json_array_size(suspects); i++) {
        const json_t *suspect = json_array_get(suspects, i);
        char *place = format_string("%s:%lld in %s: %s", text_of(suspect, "file"),
                                    integer_of(suspect, "line"), text_of(suspect, "function"),
                                    text_of(suspect, "text"));
        add_line(out, i ? "            " : "  suspects: ", place);
        free(place);
    }
}

void report_finding_text(const Finding *finding, bool color, Text *out) {
    static const char *const labels[SEVERITIES] = {
        [SEVERITY_FAULT] = "FAIL", [SEVERITY_LIMIT] = "LIMIT", [SEVERITY_ADVICE] = "ADVICE"};
    add_title(finding, finding->known ? "KNOWN" : labels[finding->severity],
              finding->known || finding->tolerated ? yellow : red, color, out);
    if (finding->kind == KIND_SPEED) {
        add_line(out, "  ", finding->detail ? finding->detail : "");
        return;
    }
    add_board_and_facts(finding, color, out);
    if (finding_offered_fen(finding))
        add_line(out, "  ", finding_offered_fen(finding));
    else
        add_witness(&finding->witness, out);
    report_crash_text(finding->crash, out);
    add_suspects(finding->suspects, out);
    if (finding->reproduce)
        add_line(out, "  reproduce: ", finding->reproduce);
}

/* Accepted findings take a line each, so that new ones stand out. */
static void add_findings(const Result *result, bool color, Text *out) {
    size_t brief = result->fixed.count;
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->known) {
            add_title(finding, "KNOWN", yellow, color, out);
            brief++;
        } else {
            report_finding_text(finding, color, out);
            text_add(out, "\n");
        }
    }
    for (size_t i = 0; i < result->fixed.count; i++)
        add_title(&result->fixed.items[i], "FIXED", green, color, out);
    text_add(out, brief ? "\n" : "");
}

static void add_remarks(const RemarkList *remarks, bool warnings, Text *out) {
    const size_t most = warnings ? MAX_WARNINGS_SHOWN : MAX_ERRORS_SHOWN;
    const size_t shown = remarks->count < most ? remarks->count : most;
    for (size_t i = 0; i < shown; i++) {
        const Remark *remark = &remarks->items[i];
        Text line = {0};
        add_remark(&line, remark->file, remark->line_number, warnings ? "warning: " : "");
        text_add(&line, remark->cause);
        add_line(out, "", text_string(&line));
        text_free(&line);
    }
    if (remarks->total > shown) {
        text_add(out, "and ");
        add_counted(out, remarks->total - shown, warnings ? "more warning" : "more error");
        text_add(out, "\n");
    }
    text_add(out, remarks->total ? "\n" : "");
}

static void add_row(const char *label, const char *value, bool color, Text *out) {
    add_styled(out, color, faint, label);
    text_printf(out, "%-*s", VALUE_COLUMN - (int)strlen(label), ":");
    add_wrapped(out, value, VALUE_COLUMN);
}

static void add_verdict(const Result *result, bool color, Text *out) {
    static const struct {
        const char *label, *style;
    } looks[] = {[VERDICT_CONFORMS] = {"CONFORMS", green},
                 [VERDICT_FINDINGS] = {"FINDINGS", red},
                 [VERDICT_ERROR] = {"ERROR", red},
                 [VERDICT_INCONCLUSIVE] = {"INCONCLUSIVE", yellow}};
    Text summary = {0};
    add_verdict_summary(&summary, result);
    add_styled(out, color, looks[result->verdict].style, looks[result->verdict].label);
    add_line(out, "  ", text_string(&summary));
    text_free(&summary);
}

void report_text(const Result *result, bool color, Text *out) {
    add_findings(result, color, out);
    add_remarks(&result->warnings, true, out);
    add_remarks(&result->errors, false, out);
    FactList facts;
    result_facts(result, &facts);
    for (size_t i = 0; i < facts.count; i++)
        add_row(facts.items[i].label, text_string(&facts.items[i].value), color, out);
    facts_free(&facts);
    for (size_t i = 0; i < result->notes.count; i++)
        add_row("note", result->notes.items[i], color, out);
    /* The verdict's own line gives the first reason of an inconclusive run. */
    for (size_t i = result->verdict == VERDICT_INCONCLUSIVE; i < result->inconclusive_reasons.count;
         i++)
        add_row("incomplete", result->inconclusive_reasons.items[i], color, out);
    add_verdict(result, color, out);
}
