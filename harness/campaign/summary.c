#include "harness/campaign/summary.h"

#include "harness/support/memory.h"

#include <string.h>
#include <time.h>

enum { MOST_DOUBTS = 32 };

void doubt_add(StringList *doubts, const char *format, ...) {
    Text raw = {0};
    Text doubt = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&doubt, text_string(&raw));
    size_t place = 0;
    while (place < doubts->count && strcmp(doubts->items[place], text_string(&doubt)) != 0)
        place++;
    if (place == doubts->count && place < MOST_DOUBTS)
        string_list_add(doubts, text_string(&doubt));
    text_free(&doubt);
    text_free(&raw);
}

json_t *doubts_to_json(const StringList *doubts) {
    json_t *array = json_array();
    for (size_t i = 0; i < doubts->count; i++)
        json_array_append_new(array, json_printable(doubts->items[i]));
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

static bool is_in_baseline(const json_t *baseline, const char *id) {
    for (size_t i = 0; i < json_array_size(baseline); i++) {
        const json_t *entry = json_array_get(baseline, i);
        if (baseline_entry_counts(entry) && strcmp(text_of(entry, "id"), id) == 0)
            return true;
    }
    return false;
}

bool summary_is_open(json_t *row, const json_t *baseline) {
    if (baseline)
        json_object_set_new(row, "accepted",
                            json_integer(is_in_baseline(baseline, text_of(row, "id"))));
    return !is_accepted(row) && strcmp(text_of(row, "state"), "fixed") != 0;
}

static json_t *all_findings(Store *store, const json_t *baseline, json_int_t *open) {
    json_t *rows = database_query(&store->database, "findings-in-order", NULL);
    json_t *findings = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        *open += summary_is_open(row, baseline);
        json_array_append_new(findings, summary_finding(row));
    }
    json_decref(rows);
    return findings;
}

static void add_doubts_of(const json_t *run, StringList *doubts) {
    Text who = {0};
    if (integer_of(run, "shards"))
        text_printf(&who, "shard %lld/%lld", integer_of(run, "shard"), integer_of(run, "shards"));
    else
        text_add(&who, "the last run");
    const json_t *own = json_object_get(run, "doubts");
    if (strcmp(text_of(run, "state"), "killed") == 0)
        doubt_add(doubts, "%s was killed before it finished", text_string(&who));
    for (size_t i = 0; i < json_array_size(own); i++)
        doubt_add(doubts, "%s: %s", text_string(&who), json_string_value(json_array_get(own, i)));
    text_free(&who);
}

void summary_add_doubts(Store *store, StringList *doubts) {
    json_t *runs = database_query(&store->database, "latest-runs", NULL);
    if (json_array_size(runs) == 0)
        doubt_add(doubts, "nothing has run in %s", store->path);
    for (size_t i = 0; i < json_array_size(runs); i++)
        add_doubts_of(json_array_get(runs, i), doubts);
    json_decref(runs);
}

void summary_add_missing_shards(Store *store, StringList *doubts) {
    json_t *runs = database_query(&store->database, "latest-runs", NULL);
    const json_int_t shards = integer_of(json_array_get(runs, 0), "shards");
    if (shards > (json_int_t)json_array_size(runs))
        doubt_add(doubts, "only %zu of %lld shards are in this store", json_array_size(runs),
                  shards);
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

json_t *store_summary(Store *store, const StringList *doubts, const json_t *baseline) {
    static const char *const tables[] = {"nights", "runs", "work", "sweeps"};
    Database *database = &store->database;
    database_script(database, "BEGIN");
    StringList last_doubts = {0};
    if (!doubts) {
        summary_add_doubts(store, &last_doubts);
        summary_add_missing_shards(store, &last_doubts);
        doubts = &last_doubts;
    }
    json_int_t open = 0;
    json_t *findings = all_findings(store, baseline, &open);
    json_t *totals = database_query(database, "totals", NULL);
    json_object_set_new(json_array_get(totals, 0), "open", json_integer(open));
    const char *verdict = open ? "findings" : doubts->count ? "inconclusive" : "conforms";
    json_t *summary =
        json_pack("{si ss ss so so sO? so}", "format", STORE_FORMAT, "kind", "campaign", "verdict",
                  verdict, "store", json_printable(store->path), "doubts", doubts_to_json(doubts),
                  "totals", json_array_get(totals, 0), "findings", findings);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        json_object_set_new(summary, tables[i], database_query(database, tables[i], NULL));
    json_object_set_new(summary, "line_coverage", line_coverage(store));
    json_decref(totals);
    string_list_free(&last_doubts);
    if (store_commit(store))
        return summary;
    json_decref(summary);
    return NULL;
}
