/* The document that reports/schema/check.schema.json describes. */
#include "reports/search.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

/* Jansson's integers end at 2^63 - 1; only a seed can be larger. */
static json_t *whole(uint64_t number) {
    return number <= INT64_MAX ? json_integer((json_int_t)number)
                               : json_sprintf("%" PRIu64, number);
}

static json_t *thousandths(double number) {
    return isfinite(number) && number >= 0 ? json_real(round(number * 1000) / 1000) : json_null();
}

static json_t *strings_to_json(const StringList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_printable(list->items[i]));
    return array;
}

static bool is_advice(const Finding *finding) {
    return finding->severity == SEVERITY_ADVICE;
}

static bool is_no_advice(const Finding *finding) {
    return !is_advice(finding);
}

static json_t *ledger_to_json(const Result *result) {
    json_t *ledger = json_object();
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        put(ledger, question_end_name(end), whole(result->ends[end]));
    return ledger;
}

static json_t *findings_to_json(const FindingList *list, bool (*is_listed)(const Finding *)) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        if (!is_listed || is_listed(&list->items[i]))
            json_array_append_new(array, finding_to_json(&list->items[i]));
    return array;
}

static json_t *remarks_to_json(const RemarkList *list) {
    json_t *array = json_array();
    for (const Remark *remark = list->items; json_array_size(array) < list->count; remark++)
        json_array_append_new(array, json_pack("{so so so}", "file", json_printable(remark->file),
                                               "line", whole(remark->line_number), "cause",
                                               json_printable(remark->cause)));
    return array;
}

static json_t *articles_to_json(const Result *result) {
    static const char *const states[] = {[ARTICLE_PASSED] = "passed",
                                         [ARTICLE_FAILED] = "failed",
                                         [ARTICLE_NOT_CHECKED] = "not_checked"};
    json_t *array = json_array();
    for (size_t i = 0; i < result->article_count; i++) {
        const ArticleResult *tally = &result->articles[i];
        json_t *article = json_object();
        put(article, "article", json_printable(tally->article));
        put(article, "title", json_printable(tally->title));
        put(article, "state", json_string(states[tally->state]));
        put(article, "reason", json_printable(tally->reason));
        json_array_append_new(array, article);
    }
    return array;
}

static json_t *situation_to_json(const SituationCoverage *tally) {
    json_t *cells = json_object();
    for (size_t cell = 0; cell < tally->cells.count; cell++)
        put(cells, tally->cells.items[cell], whole(tally->hits[cell]));
    json_t *situation = json_object();
    put(situation, "name", json_printable(tally->name));
    put(situation, "title", json_printable(tally->title));
    put(situation, "article", json_printable(tally->article));
    put(situation, "applies", json_boolean(tally->applies));
    put(situation, "cells", cells);
    return situation;
}

static json_t *coverage_to_json(const Result *result) {
    const CellCount cells = result_cell_count(result);
    json_t *situations = json_array();
    for (size_t i = 0; i < result->situation_count; i++)
        json_array_append_new(situations, situation_to_json(&result->situations[i]));
    return json_pack("{so so so so}", "seen", whole(cells.seen), "total", whole(cells.total),
                     "unreached", strings_to_json(&result->unreached), "situations", situations);
}

static json_t *geometry_to_json(const Result *result) {
    json_t *tables = json_array();
    for (size_t i = 0; i < result->table_count; i++) {
        const TableCoverage *table = &result->tables[i];
        json_array_append_new(tables, json_pack("{ss ss so so sb}", "name", table->name, "title",
                                                table->title, "entries", whole(table->entries),
                                                "right", whole(table->right), "complete",
                                                table->right == table->entries));
    }
    return tables;
}

static void put_run(json_t *json, const Result *result) {
    put(json, "subject", json_printable(result->subject));
    put(json, "dialect", json_printable(result->dialect));
    put(json, "conventions", strings_to_json(&result->conventions));
    put(json, "command", json_printable(result->command));
    put(json, "seed", whole(result->seed));
    put(json, "jobs", whole(result->jobs));
    put(json, "seconds", thousandths(result->seconds));
    put(json, "subject_busy", thousandths(result->subject_busy));
    put(json, "cases", whole(result->cases));
    put(json, "games", whole(result->games));
    put(json, "questions", whole(result->questions));
    put(json, "ledger", ledger_to_json(result));
    put(json, "positions", whole(result->positions));
    put(json, "moves_shown", whole(result->moves_shown));
    put(json, "counts_matched", whole(result->counts_matched));
    put(json, "skipped", whole(result->skipped));
    put(json, "cases_skipped", whole(result->cases_skipped));
    put(json, "search", search_to_json(&result->search));
    put(json, "checked", strings_to_json(&result->checked));
    put(json, "not_checked", strings_to_json(&result->not_checked));
}

json_t *result_to_json(const Result *result) {
    Text summary = {0};
    add_verdict_summary(&summary, result);
    json_t *json =
        json_pack("{si ss ss so}", "format", 1, "version", ARB_VERSION, "verdict",
                  verdict_name(result->verdict), "summary", json_printable(text_string(&summary)));
    text_free(&summary);
    put(json, "doubts", strings_to_json(&result->inconclusive_reasons));
    put_run(json, result);
    put(json, "notes", strings_to_json(&result->notes));
    put(json, "errors", remarks_to_json(&result->errors));
    put(json, "error_count", whole(result->errors.total));
    put(json, "warnings", remarks_to_json(&result->warnings));
    put(json, "warning_count", whole(result->warnings.total));
    put(json, "findings", findings_to_json(&result->findings, is_no_advice));
    put(json, "advice", findings_to_json(&result->findings, is_advice));
    put(json, "fixed", findings_to_json(&result->fixed, NULL));
    put(json, "articles", articles_to_json(result));
    put(json, "coverage", coverage_to_json(result));
    put(json, "geometry", geometry_to_json(result));
    if (result->right.count > 0)
        put(json, "right", strings_to_json(&result->right));
    return json;
}

static int add_chunk(const char *bytes, size_t length, void *out) {
    text_add_bytes(out, bytes, length);
    return 0;
}

void report_json(const Result *result, Text *out) {
    json_t *json = result_to_json(result);
    json_dump_callback(json, add_chunk, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    text_add(out, "\n");
    json_decref(json);
}
