#include "reports/wording.h"

#include "harness/rules/laws.h"
#include "reports/move_text.h"
#include "reports/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_MOVES_NAMED = 12, MAX_SITUATIONS_NAMED = 3 };

char *grouped(uint64_t number, char text[GROUPED_SIZE]) {
    char digits[21];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number);
    char *end = text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    *end = '\0';
    return text;
}

void add_counted(Text *out, uint64_t count, const char *noun) {
    char number[GROUPED_SIZE];
    text_printf(out, "%s %s%s", grouped(count, number), noun, count == 1 ? "" : "s");
}

void add_joined(Text *out, const StringList *list, const char *separator) {
    for (size_t i = 0; i < list->count; i++)
        text_printf(out, "%s%s", i ? separator : "", list->items[i]);
}

static void add_place(Text *out, const char *file, uint64_t line_number) {
    text_add(out, file);
    if (line_number)
        text_printf(out, ":%" PRIu64, line_number);
}

void add_remark(Text *out, const char *file, uint64_t line_number, const char *cause) {
    if (file) {
        add_place(out, file, line_number);
        text_add(out, ": ");
    }
    text_add(out, cause);
}

void add_finding_title(Text *out, const Finding *finding) {
    text_add(out, finding->summary);
    if (finding->rule && *finding->rule)
        text_printf(out, " (FIDE %s%s)", law_part(finding->rule), finding->rule);
}

const char *finding_offered_fen(const Finding *finding) {
    return finding->topic == ASK_ACCEPTS_FEN ? finding->text : NULL;
}

arb_position finding_position(const Finding *finding) {
    arb_position position;
    if (finding_offered_fen(finding) &&
        arb_fen_parse(finding->text, ARB_INFER_CHESS960, &position, NULL, NULL))
        return position;
    return case_end(&finding->witness);
}

static Text *new_fact(FactList *facts, const char *label, FactStyle style) {
    Fact *fact = &facts->items[facts->count++];
    *fact = (Fact){.label = label, .style = style};
    return &fact->value;
}

static void add_fact(FactList *facts, const char *label, FactStyle style, const char *value) {
    if (value && *value)
        text_add(new_fact(facts, label, style), value);
}

void facts_free(FactList *facts) {
    while (facts->count > 0)
        text_free(&facts->items[--facts->count].value);
}

static void add_move_fact(FactList *facts, const char *label, FactStyle style,
                          const StringList *moves, const Case *witness) {
    if (moves->count == 0)
        return;
    const arb_position position = case_end(witness);
    Text *value = new_fact(facts, label, style);
    for (size_t i = 0; i < moves->count && i < MAX_MOVES_NAMED; i++) {
        text_add(value, i ? ", " : "");
        move_add_with_san(&position, moves->items[i], value);
    }
    if (moves->count > MAX_MOVES_NAMED)
        text_printf(value, " and %zu more", moves->count - MAX_MOVES_NAMED);
}

static void add_question_fact(FactList *facts, const Finding *finding) {
    static const char *const questions[TOPIC_COUNT] = {[ASK_MOVES] = "for the legal moves",
                                                       [ASK_COUNT] = "for perft",
                                                       [ASK_POSITION] = "for the position",
                                                       [ASK_UNDO] =
                                                           "for the position after taking back",
                                                       [ASK_SAN] = "for the legal moves in SAN",
                                                       [ASK_STATUS] = "for the state of the game",
                                                       [ASK_ACCEPTS_MOVE] = "to play",
                                                       [ASK_ACCEPTS_SAN] = "to play",
                                                       [ASK_ACCEPTS_FEN] = "to load",
                                                       [ASK_BEST_MOVE] = "for its best move"};
    const QuestionKind *kind = question_kind(finding->topic);
    const bool lists_moves =
        finding->kind == KIND_MOVES && finding->depth <= 1 && !finding->text && !kind->asks;
    if (lists_moves || finding->kind == KIND_GAME)
        return;
    Text *value = new_fact(facts, "asked", FACT_PLAIN);
    const Topic worded =
        finding->topic == ASK_BEST_MOVE && finding->text ? ASK_ACCEPTS_MOVE : finding->topic;
    text_add(value, kind->asks ? kind->asks : questions[worded]);
    if (finding->topic == ASK_COUNT)
        text_printf(value, " %u", finding->depth);
    if (finding->topic == ASK_UNDO)
        text_printf(value, " %u %s", finding->depth, finding->depth == 1 ? "ply" : "plies");
    if (finding->topic == ASK_STATUS && finding->kind == KIND_STATUS && finding->focus)
        text_printf(value, ": %s", finding->focus);
    if (finding_offered_fen(finding))
        text_add(value, " this FEN");
    else if (finding->text)
        text_printf(value, " \"%s\"", finding->text);
    Text quoted = {0};
    if (kind->quote && finding->text)
        kind->quote(&finding->witness, finding->text, &quoted);
    add_fact(facts, "sent", FACT_VERBATIM, quoted.data);
    text_free(&quoted);
}

static void add_answer_facts(FactList *facts, const Finding *finding) {
    /* Beside the moves that differ, the two totals say nothing more. */
    const bool lists_differ = finding->missing.count + finding->extra.count > 0;
    if (finding->kind == KIND_MOVES && finding->depth <= 1 && lists_differ && !finding->text &&
        finding->topic != ASK_BEST_MOVE)
        return;
    if (finding->kind == KIND_CRASH || finding->kind == KIND_PROTOCOL)
        add_fact(facts, "failure", FACT_PLAIN, finding->focus);
    add_fact(facts, "expected", FACT_VERBATIM, finding->expected);
    add_fact(facts, "actual", FACT_VERBATIM, finding->actual);
}

static void add_source_fact(FactList *facts, const Finding *finding) {
    if (!finding->file)
        return;
    Text *value = new_fact(facts, "source", FACT_VERBATIM);
    add_place(value, finding->file, finding->line_number);
    if (finding->game_number)
        text_printf(value, ", game %" PRIu64, finding->game_number);
}

static const char *blame_sentence(const Finding *finding) {
    if (finding->blame == BLAME_REFERENCE)
        return "the fault is Arbiter's own: its two backends disagree here";
    if (finding->blame == BLAME_SUBJECT)
        return NULL;
    if (finding->kind != KIND_COUNT)
        return "the fault is in the file, not in a program";
    return finding->detail ? NULL : "the file is the suspect: both backends agree against it";
}

static void add_history_fact(FactList *facts, const Finding *finding) {
    Text history = {0};
    if (finding->sightings > (finding->blame == BLAME_FILE ? 1 : 0)) {
        text_add(&history, "seen in ");
        add_counted(&history, finding->sightings, "case");
    }
    const char *shrunk = history.length ? "; shrunk from" : "shrunk from";
    const unsigned pieces = count_pieces(&finding->witness.start);
    if (finding->pieces_before > pieces) {
        text_printf(&history, "%s %u pieces to %u", shrunk, finding->pieces_before, pieces);
        shrunk = ",";
    }
    if (finding->plies_before > finding->witness.length)
        text_printf(&history, "%s %zu %s to %zu", shrunk, finding->plies_before,
                    finding->plies_before == 1 ? "ply" : "plies", finding->witness.length);
    add_fact(facts, "history", FACT_SENTENCE, text_string(&history));
    text_free(&history);
}

void finding_facts(const Finding *finding, FactList *facts) {
    const arb_position position = finding_position(finding);
    facts->count = 0;
    text_printf(new_fact(facts, "turn", FACT_SENTENCE), "%s to move%s",
                arb_turn(&position) == ARB_WHITE ? "White" : "Black",
                position.chess960 ? ", Chess960" : "");
    add_move_fact(facts, "missing", FACT_MISSING, &finding->missing, &finding->witness);
    add_move_fact(facts, "extra", FACT_EXTRA, &finding->extra, &finding->witness);
    if (finding->detail && facts->count == 2)
        text_printf(&facts->items[1].value, "; %s", finding->detail);
    else
        add_fact(facts, "detail", FACT_SENTENCE, finding->detail);
    if (finding->conversation)
        add_conversation(new_fact(facts, "told", FACT_PLAIN), finding->conversation);
    else
        add_question_fact(facts, finding);
    add_answer_facts(facts, finding);
    add_fact(facts, "only after a question about", FACT_VERBATIM, finding->earlier_fen);
    if (finding->before.count > 0) {
        Text *value = new_fact(facts, "only after", FACT_PLAIN);
        add_counted(value, finding->before.count, "other question");
        text_printf(value, ", ending with '%.200s'",
                    finding->before.items[finding->before.count - 1]);
    }
    add_fact(facts, "the baseline has a right answer to", FACT_VERBATIM, finding->was_right);
    add_source_fact(facts, finding);
    add_fact(facts, "blame", FACT_SENTENCE, blame_sentence(finding));
    if (finding->unreachable)
        add_fact(facts, "note", FACT_SENTENCE, "this position cannot arise in a game");
    add_history_fact(facts, finding);
}

CellCount result_cell_count(const Result *result) {
    CellCount cells = {0};
    for (size_t i = 0; i < result->situation_count; i++) {
        const SituationCoverage *situation = &result->situations[i];
        for (size_t cell = 0; situation->applies && cell < situation->cells.count; cell++) {
            cells.total++;
            cells.seen += situation->hits[cell] > 0;
        }
    }
    return cells;
}

static void add_list_fact(FactList *facts, const char *label, const StringList *list,
                          const char *separator) {
    if (list->count > 0)
        add_joined(new_fact(facts, label, FACT_PLAIN), list, separator);
}

/* Adds nothing for a count of 0. */
static void add_clause(Text *out, const char *separator, uint64_t count, const char *noun,
                       const char *rest) {
    if (count == 0)
        return;
    text_add(out, out->length ? separator : "");
    add_counted(out, count, noun);
    text_add(out, rest);
}

static void add_work_facts(FactList *facts, const Result *result) {
    Text *value = new_fact(facts, "work", FACT_PLAIN);
    add_counted(value, result->cases, "case");
    add_clause(value, ", ", result->games, "game", "");
    add_clause(value, ", ", result->questions, "question", "");
    add_clause(value, ", ", result->positions, "position", "");
    text_printf(value, "; seed %" PRIu64, result->seed);
    value = new_fact(facts, "time", FACT_PLAIN);
    text_printf(value, "%.1f s", result->seconds);
    add_clause(value, " on ", result->jobs, "job", "");
    if (result->subject_busy > 0)
        text_printf(value, "; subject busy %.0f%%", 100 * result->subject_busy);
}

static void add_coverage_fact(FactList *facts, const Result *result) {
    const CellCount cells = result_cell_count(result);
    if (cells.total == 0)
        return;
    char seen[GROUPED_SIZE], total[GROUPED_SIZE];
    const uint64_t permille = 1000 * cells.seen / cells.total; /* never rounds up to 100% */
    text_printf(new_fact(facts, "rule coverage", FACT_PLAIN), "%s of %s cells seen (%.1f%%)",
                grouped(cells.seen, seen), grouped(cells.total, total), (double)permille / 10);
}

static void add_geometry_fact(FactList *facts, const Result *result) {
    if (result->table_count == 0)
        return;
    Text *out = new_fact(facts, "geometry", FACT_PLAIN);
    uint64_t right = 0, entries = 0;
    Text complete = {0};
    for (size_t i = 0; i < result->table_count; i++) {
        const TableCoverage *table = &result->tables[i];
        right += table->right;
        entries += table->entries;
        if (table->right == table->entries)
            text_printf(&complete, "%s%s", complete.length ? ", " : "; in full: ", table->name);
    }
    char some[GROUPED_SIZE], all[GROUPED_SIZE];
    text_printf(out, "%s of %s table entries shown right%s", grouped(right, some),
                grouped(entries, all), text_string(&complete));
    text_free(&complete);
}

static void add_skipped(Text *out, const Result *result) {
    add_clause(out, "; ", result->skipped, "count", " above --max-nodes skipped");
    add_clause(out, "; ", result->cases_skipped, "case", " that the subject cannot take skipped");
}

void add_ledger(Text *out, const char *before, const uint64_t ends[QUESTION_ENDS]) {
    static const char *const words[QUESTION_ENDS] = {[END_DECLINED] = "declined",
                                                     [END_TIMED_OUT] = "timed out",
                                                     [END_FAILED] = "failed",
                                                     [END_SKIPPED] = "skipped"};
    char number[GROUPED_SIZE];
    uint64_t total = 0;
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        total += ends[end];
    if (total == 0)
        return;
    text_add(out, before);
    if (ends[END_COMPARED] < total)
        text_printf(out, "%s of ", grouped(ends[END_COMPARED], number));
    add_counted(out, total, "answer");
    text_add(out, " compared");
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        if (words[end] && ends[end])
            text_printf(out, ", %s %s", grouped(ends[end], number), words[end]);
}

static void add_unreached(Text *out, const Result *result) {
    const StringList *names = &result->unreached;
    add_clause(out, "; ", names->count, "rule situation", " not reached: ");
    for (size_t i = 0; i < names->count && i < MAX_SITUATIONS_NAMED; i++)
        text_printf(out, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > MAX_SITUATIONS_NAMED)
        text_printf(out, " and %zu more", names->count - MAX_SITUATIONS_NAMED);
}

void result_facts(const Result *result, FactList *facts) {
    facts->count = 0;
    add_fact(facts, "subject", FACT_PLAIN, result->subject);
    add_fact(facts, "speaks", FACT_PLAIN, result->dialect);
    add_list_fact(facts, "conventions", &result->conventions, "; ");
    add_list_fact(facts, "checked", &result->checked, ", ");
    if (result->checked.count == 0)
        add_fact(facts, "checked", FACT_PLAIN, "nothing");
    add_list_fact(facts, "not checked", &result->not_checked, ", ");
    add_coverage_fact(facts, result);
    add_geometry_fact(facts, result);
    if (result->search.searches > 0)
        add_search_work(new_fact(facts, "search", FACT_PLAIN), &result->search);
    Text extremes = {0};
    add_safe_extremes(&extremes, &result->search);
    add_fact(facts, "safe up to", FACT_PLAIN, text_string(&extremes));
    text_free(&extremes);
    add_work_facts(facts, result);
}

void add_verdict_summary(Text *out, const Result *result) {
    uint64_t known = 0, advice = 0, limits = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        known += finding->known;
        advice += !finding->known && finding->tolerated && finding->severity == SEVERITY_ADVICE;
        limits += !finding->known && finding->tolerated && finding->severity == SEVERITY_LIMIT;
    }
    const uint64_t fresh = result->findings.count - known - advice - limits;
    const bool baseline = known > 0 || result->fixed.count > 0;
    Text summary = {0};
    if (result->verdict == VERDICT_INCONCLUSIVE && result->inconclusive_reasons.count > 0)
        text_printf(&summary, "%s; ", result->inconclusive_reasons.items[0]);
    if (result->verdict == VERDICT_ERROR) {
        add_counted(&summary, result->errors.total, "error");
        text_add(&summary, "; ");
    }
    if (fresh)
        add_counted(&summary, fresh, baseline ? "new finding" : "finding");
    else if (result->cases > 0 || result->search.searches > 0)
        text_add(&summary, baseline ? "no new findings" : "no findings");
    else
        text_add(&summary, "no case was checked");
    add_clause(&summary, " in ", result->cases, "case", "");
    add_clause(&summary, "; ", limits, "limit", " tolerated");
    add_clause(&summary, "; ", advice, "point", " of advice");
    add_clause(&summary, "; ", known, "known finding", "");
    add_clause(&summary, "; ", result->fixed.count, "finding", " fixed");
    if (result->verdict != VERDICT_ERROR)
        add_clause(&summary, "; ", result->errors.total, "error", "");
    add_clause(&summary, "; checked by its search alone, on ", result->moves_shown, "move", "");
    add_clause(&summary, "; ", result->counts_matched, "published count", " matched");
    add_skipped(&summary, result);
    add_ledger(&summary, "; ", result->ends);
    add_unreached(&summary, result);
    text_add(out, text_string(&summary));
    text_free(&summary);
}
