#include "harness/campaign/summary.h"

#include "harness/support/memory.h"

#include <string.h>
#include <time.h>

enum { MOST_REASONS = 32 };

void add_inconclusive_reason(StringList *inconclusive_reasons, const char *format, ...) {
    Text raw = {0};
    Text inconclusive_reason = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&inconclusive_reason, text_string(&raw));
    size_t place = 0;
    while (place < inconclusive_reasons->count &&
           strcmp(inconclusive_reasons->items[place], text_string(&inconclusive_reason)) != 0)
        place++;
    if (place == inconclusive_reasons->count && place < MOST_REASONS)
        string_list_add(inconclusive_reasons, text_string(&inconclusive_reason));
    text_free(&inconclusive_reason);
    text_free(&raw);
}

json_t *inconclusive_reasons_to_json(const StringList *inconclusive_reasons) {
    json_t *array = json_array();
    for (size_t i = 0; i < inconclusive_reasons->count; i++)
        json_array_append_new(array, json_printable(inconclusive_reasons->items[i]));
    return array;
}

static json_t *event(const json_t *row, const char *at_key, const char *revision_key) {
    if (!json_is_number(json_object_get(row, at_key)))
        return json_null();
    const time_t at = (time_t)real_of(row, at_key);
    struct tm parts;
    char time[32] = "";
    if (gmtime_r(&at, &parts))
        strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return json_pack("{ss ss}", "time", time, "revision", text_of(row, revision_key));
}

/* By a baseline, or by `campaign accept`. */
static bool is_accepted(const json_t *row) {
    return integer_of(row, "accepted") || json_is_object(json_object_get(row, "acceptance"));
}

json_t *summary_finding(const json_t *row) {
    json_t *finding = json_deep_copy(json_object_get(row, "finding"));
    json_t *history = json_pack(
        "{ss ss sb sb ss so so so so}", "subject", text_of(row, "subject"), "state",
        text_of(row, "state"), "known", is_accepted(row), "replays",
        integer_of(row, "replays") != 0, "found_by", text_of(row, "found_by"), "first_seen",
        event(row, "first_at", "first_revision"), "last_seen",
        event(row, "last_at", "last_revision"), "fixed", event(row, "fixed_at", "fixed_revision"),
        "back", event(row, "back_at", "back_revision"));
    json_t *origin = json_pack("{sb so so sO sO}", "tonight", integer_of(row, "tonight") != 0,
                               "last_clean", event(row, "clean_at", "clean_revision"), "first_bad",
                               event(row, "since", "bad_revision"), "bisection",
                               json_object_get(row, "bisection"), "acceptance",
                               json_object_get(row, "acceptance"));
    json_object_update(finding, history);
    json_object_update(finding, origin);
    json_decref(origin);
    json_decref(history);
    return finding;
}

bool baseline_entry_counts(const json_t *entry) {
    return strcmp(text_of(entry, "state"), "fixed") != 0;
}

static bool is_in_baseline(const Baseline *baseline, const char *id) {
    for (size_t i = 0; i < json_array_size(baseline->entries); i++) {
        const json_t *entry = json_array_get(baseline->entries, i);
        if (baseline_entry_counts(entry) && strcmp(text_of(entry, "id"), id) == 0)
            return true;
    }
    return false;
}

Severity severity_of(const json_t *finding) {
    const Severity severity = severity_named(text_of(finding, "severity"));
    return severity < SEVERITIES ? severity : SEVERITY_FAULT;
}

bool summary_is_open(json_t *row, const Tolerance *tolerance) {
    json_t *finding = json_object_get(row, "finding");
    const bool fails = severity_fails(severity_of(finding), tolerance->fail_on);
    json_object_del(finding, "tolerated");
    if (!fails)
        json_object_set_new(finding, "tolerated", json_true());
    if (tolerance->baseline)
        json_object_set_new(row, "accepted",
                            json_integer(is_in_baseline(tolerance->baseline, text_of(row, "id"))));
    return fails && !is_accepted(row) && strcmp(text_of(row, "state"), "fixed") != 0;
}

/* Returns how many are open. */
static size_t add_findings(Store *store, const Tolerance *tolerance, json_t *summary) {
    json_t *rows = database_query(&store->database, "findings-in-order", NULL);
    size_t open = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        open += summary_is_open(row, tolerance);
        json_t *finding = summary_finding(row);
        const char *list = severity_of(finding) == SEVERITY_ADVICE ? "advice" : "findings";
        json_array_append_new(json_object_get(summary, list), finding);
    }
    json_decref(rows);
    return open;
}

static void add_inconclusive_reasons_of(const json_t *run, StringList *inconclusive_reasons) {
    Text who = {0};
    if (integer_of(run, "shards"))
        text_printf(&who, "shard %lld/%lld", integer_of(run, "shard"), integer_of(run, "shards"));
    else
        text_add(&who, "the last run");
    const json_t *own = json_object_get(run, "doubts");
    if (strcmp(text_of(run, "state"), "killed") == 0)
        add_inconclusive_reason(inconclusive_reasons, "%s was killed before it finished",
                                text_string(&who));
    for (size_t i = 0; i < json_array_size(own); i++)
        add_inconclusive_reason(inconclusive_reasons, "%s: %s", text_string(&who),
                                json_string_value(json_array_get(own, i)));
    text_free(&who);
}

void summary_add_inconclusive_reasons(Store *store, StringList *inconclusive_reasons) {
    json_t *runs = database_query(&store->database, "latest-runs", NULL);
    if (json_array_size(runs) == 0)
        add_inconclusive_reason(inconclusive_reasons, "nothing has run in %s", store->path);
    for (size_t i = 0; i < json_array_size(runs); i++)
        add_inconclusive_reasons_of(json_array_get(runs, i), inconclusive_reasons);
    json_decref(runs);
}

void summary_add_missing_shards(Store *store, StringList *inconclusive_reasons) {
    json_t *runs = database_query(&store->database, "latest-runs", NULL);
    const json_int_t shards = integer_of(json_array_get(runs, 0), "shards");
    if (shards > (json_int_t)json_array_size(runs))
        add_inconclusive_reason(inconclusive_reasons, "only %zu of %lld shards are in this store",
                                json_array_size(runs), shards);
    json_decref(runs);
}

static json_t *line_coverage(Store *store) {
    json_t *rows = store_notes(store, NULL, "coverage"), *subjects = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_t *note = json_object_get(row, "note");
        json_object_del(note, "lcov");
        json_object_set(note, "subject", json_object_get(row, "subject"));
        json_array_append(subjects, note);
    }
    json_decref(rows);
    return subjects;
}

static json_t *only_row(Store *store, const char *query) {
    json_t *rows = database_query(&store->database, query, NULL);
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row;
}

/* A run has put the gaps of its ledger into words already, and they are among its
 * inconclusive_reasons. */
static void add_verdict(Store *store, const StringList *inconclusive_reasons, size_t open,
                        json_t *summary) {
    StringList reasons = {0};
    for (size_t i = 0; inconclusive_reasons && i < inconclusive_reasons->count; i++)
        string_list_add(&reasons, inconclusive_reasons->items[i]);
    if (!inconclusive_reasons) {
        summary_add_inconclusive_reasons(store, &reasons);
        summary_add_missing_shards(store, &reasons);
    }
    json_t *ends = only_row(store, "ledger");
    Ledger ledger = {0};
    for (QuestionEnd end = 0; end < QUESTION_ENDS; end++)
        ledger.ends[end] = (uint64_t)integer_of(ends, question_end_name(end));
    json_object_set_new(summary, "verdict",
                        json_string(verdict_name(verdict_of(&ledger, open, 0, &reasons))));
    json_object_set_new(summary, "doubts", inconclusive_reasons_to_json(&reasons));
    json_object_set_new(summary, "ledger", ends);
    string_list_free(&reasons);
}

json_t *store_summary(Store *store, const StringList *inconclusive_reasons,
                      const Tolerance *tolerance) {
    static const char *const tables[] = {"nights", "runs", "work", "sweeps"};
    Database *database = &store->database;
    database_script(database, "BEGIN");
    json_t *summary =
        json_pack("{si ss sn so sn so? s[] s[]}", "format", STORE_FORMAT, "kind", "campaign",
                  "verdict", "store", json_printable(store->path), "doubts", "totals",
                  only_row(store, "totals"), "findings", "advice");
    const size_t open = add_findings(store, tolerance, summary);
    json_object_set_new(json_object_get(summary, "totals"), "open", json_integer((json_int_t)open));
    add_verdict(store, inconclusive_reasons, open, summary);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        json_object_set_new(summary, tables[i], database_query(database, tables[i], NULL));
    json_object_set_new(summary, "line_coverage", line_coverage(store));
    json_t *right = only_row(store, "right");
    if (json_array_size(json_object_get(right, "note")) > 0)
        json_object_set(summary, "right", json_object_get(right, "note"));
    json_decref(right);
    if (store_commit(store))
        return summary;
    json_decref(summary);
    return NULL;
}
