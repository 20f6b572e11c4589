/* SARIF 2.1.0, with which a code review shows each finding on a line of the user's source. */
#include "reports/wording.h"
#include "reports/writers.h"

#include "harness/campaign/database.h"
#include "harness/rules/laws.h"

#include <stdlib.h>
#include <string.h>

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static json_t *message_of(const char *text) {
    return json_pack("{so}", "text", json_printable(text));
}

/* The path from the top of the repository, or NULL if it lies outside. */
static const char *within(const char *path, const char *top) {
    if (*path != '/')
        return *path ? path : NULL;
    return starts_with(path, top) && path[strlen(top)] == '/' ? path + strlen(top) + 1 : NULL;
}

static json_t *location_of(const char *path, json_int_t line) {
    static const char unreserved[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                     "0123456789-._~/";
    Text uri = {0};
    for (; *path; path++)
        text_printf(&uri, strchr(unreserved, *path) ? "%c" : "%%%02X", (unsigned char)*path);
    json_t *location =
        json_pack("{s{s{ss} s{sI}}}", "physicalLocation", "artifactLocation", "uri",
                  text_string(&uri), "region", "startLine", line > 0 ? line : (json_int_t)1);
    text_free(&uri);
    return location;
}

/* `places` are frames of a stack, or suspects. */
static void add_places(json_t *locations, const json_t *places, const char *label,
                       const char *top) {
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        const char *path = within(text_of(place, "file"), top);
        if (!path)
            continue;
        json_t *location = location_of(path, integer_of(place, "line"));
        char *words = format_string("%s %s", label, text_of(place, "function"));
        json_object_set_new(location, "message", message_of(words));
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(locations)));
        json_array_append_new(locations, location);
        free(words);
    }
}

/* The likeliest first. A review drops a result without a location, so there is always one. */
static json_t *locations_of(const json_t *json, const SarifPlaces *places) {
    json_t *locations = json_array();
    add_places(locations, json_object_get(json_object_get(json, "crash"), "stack"), "called from",
               places->top);
    add_places(locations, json_object_get(json, "suspects"), "suspect in", places->top);
    const json_t *source = json_object_get(json, "source");
    const char *file = within(text_of(source, "file"), places->top);
    const bool blames_file = file && strcmp(text_of(json, "blame"), blame_name(BLAME_FILE)) == 0;
    if (json_array_size(locations) == 0)
        json_array_append_new(locations, blames_file ? location_of(file, integer_of(source, "line"))
                                                     : location_of(places->fallback, 1));
    return locations;
}

/* In a message, SARIF takes [words](address) for a link, and braces for a placeholder. */
static json_t *text_of_finding(const Finding *finding, const json_t *json) {
    Text plain = {0}, escaped = {0};
    add_finding_title(&plain, finding);
    Text whole = {0};
    text_add_printable(&whole, text_string(&plain));
    text_clear(&plain);
    report_finding_text(finding, false, &plain);
    if (!json_is_false(json_object_get(json, "board")))
        text_add(&whole, strchr(plain.data, '\n'));
    for (const char *at = text_string(&whole); *at; at++) {
        text_add(&escaped, strchr("[]", *at) ? "\\" : "");
        text_add_bytes(&escaped, at, 1);
        text_add_bytes(&escaped, at, strchr("{}", *at) != NULL);
    }
    json_t *message = json_pack("{ss}", "text", text_string(&escaped));
    text_free(&escaped);
    text_free(&whole);
    text_free(&plain);
    return message;
}

static void add_rule(json_t *rules, const Finding *finding) {
    for (size_t i = 0; i < json_array_size(rules); i++)
        if (strcmp(text_of(json_array_get(rules, i), "id"), finding->id) == 0)
            return;
    Text title = {0};
    add_finding_title(&title, finding);
    const char *statement = finding->rule ? law_statement(finding->rule) : NULL;
    json_array_append_new(rules,
                          json_pack("{so so so}", "id", json_printable(finding->id),
                                    "shortDescription", message_of(title.data), "fullDescription",
                                    message_of(statement && *statement ? statement : title.data)));
    text_free(&title);
}

static json_t *result_of(const Finding *finding, const json_t *json, const SarifPlaces *places) {
    static const char *const levels[SEVERITIES] = {
        [SEVERITY_FAULT] = "error", [SEVERITY_LIMIT] = "warning", [SEVERITY_ADVICE] = "note"};
    json_t *others = locations_of(json, places);
    json_t *first = json_pack("[{sO}]", "physicalLocation",
                              json_object_get(json_array_get(others, 0), "physicalLocation"));
    json_array_remove(others, 0);
    return json_pack("{so ss so so so s{so}}", "ruleId", json_printable(finding->id), "level",
                     levels[finding->severity], "message", text_of_finding(finding, json),
                     "locations", first, "relatedLocations", others, "partialFingerprints",
                     "cause/v1", json_printable(finding->id));
}

/* What is accepted or fixed is left out: GitHub shows a suppressed result as any other. */
static void add_results(const json_t *findings, const SarifPlaces *places, json_t *rules,
                        json_t *results) {
    Text problem = {0};
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *json = json_array_get(findings, i);
        Finding finding;
        if (!finding_from_json(json, &finding, &problem))
            continue;
        if (!finding.known && strcmp(text_of(json, "state"), "fixed") != 0) {
            add_rule(rules, &finding);
            json_array_append_new(results, result_of(&finding, json, places));
        }
        finding_free(&finding);
    }
    text_free(&problem);
}

void report_sarif(const json_t *report, const SarifPlaces *places, Text *out) {
    json_t *rules = json_array(), *results = json_array();
    add_results(json_object_get(report, "findings"), places, rules, results);
    add_results(json_object_get(report, "advice"), places, rules, results);
    const char *verdict = text_of(report, "verdict");
    const bool has_run = strcmp(verdict, verdict_name(VERDICT_CONFORMS)) == 0 ||
                         strcmp(verdict, verdict_name(VERDICT_FINDINGS)) == 0;
    json_t *log =
        json_pack("{ss ss s[{s{s{ss ss so}} s[{sb}] so}]}", "$schema", SCHEMA, "version", "2.1.0",
                  "runs", "tool", "driver", "name", "Arbiter", "version", ARB_VERSION, "rules",
                  rules, "invocations", "executionSuccessful", has_run, "results", results);
    char *text = json_dumps(log, JSON_INDENT(2));
    text_printf(out, "%s\n", text);
    free(text);
    json_decref(log);
}
