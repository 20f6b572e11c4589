/* A test for each finding, error and article. Only a run that conforms has none that fails. */
#include "reports/markup.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef enum { PASSED, FAILED, ERRED, SKIPPED, OUTCOME_COUNT } Outcome;

typedef struct {
    const char *group, *name;
    Outcome outcome;
    const char *type, *message, *body; /* may be NULL */
} TestCase;

typedef struct {
    Text cases;
    size_t counts[OUTCOME_COUNT];
    json_t *names; /* how often each was used: CI services merge tests of one name */
} Suite;

static void add_lines(Text *out, const char *lines) {
    char *copy = copy_string(lines);
    for (char *line = copy, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        markup_printf(out, "%s\n", line);
    }
    free(copy);
}

static void add_name(Suite *suite, const char *name) {
    const json_int_t uses = json_integer_value(json_object_get(suite->names, name)) + 1;
    json_object_set_new_nocheck(suite->names, name, json_integer(uses));
    markup_add_text(&suite->cases, name);
    if (uses > 1)
        markup_printf(&suite->cases, " (%zu)", (size_t)uses);
}

static void add_test(Suite *suite, TestCase test) {
    static const char *const elements[] = {
        [FAILED] = "failure", [ERRED] = "error", [SKIPPED] = "skipped"};
    Text *out = &suite->cases;
    suite->counts[test.outcome]++;
    markup_printf(out, "    <testcase classname=\"arbiter.%s\" name=\"", test.group);
    add_name(suite, test.name);
    if (test.outcome == PASSED) {
        text_add(out, "\"/>\n");
        return;
    }
    markup_printf(out, "\">\n      <%s message=\"%s\"", elements[test.outcome], test.message);
    if (test.outcome != SKIPPED)
        markup_printf(out, " type=\"%s\"", test.type);
    text_add(out, ">");
    add_lines(out, test.body ? test.body : "");
    markup_printf(out, "</%s>\n    </testcase>\n", elements[test.outcome]);
}

static void add_finding(Suite *suite, const Finding *finding) {
    Text title = {0}, body = {0};
    text_add(&title, finding->known ? "in the baseline: " : "");
    if (finding->severity != SEVERITY_FAULT)
        text_printf(&title, "%s: ", severity_name(finding->severity));
    add_finding_title(&title, finding);
    if (!finding->known)
        report_finding_text(finding, false, &body);
    add_test(suite,
             (TestCase){"findings", finding->id,
                        finding->known || finding->tolerated ? SKIPPED : FAILED,
                        finding_kind_name(finding->kind), text_string(&title), text_string(&body)});
    text_free(&title);
    text_free(&body);
}

static void add_error(Suite *suite, const Remark *error) {
    Text line = {0};
    add_remark(&line, error->file, error->line_number, error->cause);
    const char *message = text_string(&line);
    add_test(suite, (TestCase){"input", message, ERRED, "input", message, NULL});
    text_free(&line);
}

/* A failed article is there already, as its findings. */
static void add_article(Suite *suite, const ArticleResult *tally) {
    if (tally->state == ARTICLE_FAILED)
        return;
    char *name = format_string("%s %s", tally->article, tally->title);
    char *message = format_string("not checked: %s", tally->reason ? tally->reason : "");
    const Outcome outcome = tally->state == ARTICLE_PASSED ? PASSED : SKIPPED;
    add_test(suite, (TestCase){"articles", name, outcome, NULL, message, NULL});
    free(name);
    free(message);
}

static void add_verdict(Suite *suite, const Result *result, const char *summary) {
    const bool explained = suite->counts[FAILED] + suite->counts[ERRED] > 0;
    const char *name = verdict_name(result->verdict);
    if (result->verdict == VERDICT_CONFORMS) {
        add_test(suite, (TestCase){.group = "run", .name = "verdict", .outcome = PASSED});
    } else if (result->verdict == VERDICT_INCONCLUSIVE || !explained) {
        Text reasons = {0};
        add_joined(&reasons, &result->inconclusive_reasons, "\n");
        text_add(&reasons, "\n");
        add_test(suite, (TestCase){"run", "verdict", ERRED, name, summary, text_string(&reasons)});
        text_free(&reasons);
    }
}

static void add_totals(const Suite *suite, const Result *result, Text *out) {
    const size_t *counts = suite->counts;
    markup_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
                  counts[PASSED] + counts[FAILED] + counts[ERRED] + counts[SKIPPED], counts[FAILED],
                  counts[ERRED], result->seconds);
}

static void add_properties(const Result *result, const char *summary, Text *out) {
    static const char property[] = "      <property name=\"%s\" value=\"%s\"/>\n";
    text_add(out, "    <properties>\n");
    markup_printf(out, property, "verdict", verdict_name(result->verdict));
    markup_printf(out, property, "summary", summary);
    markup_printf(out, property, "command", result->command);
    FactList facts;
    result_facts(result, &facts);
    for (size_t i = 0; i < facts.count; i++)
        markup_printf(out, property, facts.items[i].label, text_string(&facts.items[i].value));
    facts_free(&facts);
    text_add(out, "    </properties>\n");
}

void report_junit(const Result *result, Text *out) {
    Suite suite = {.names = json_object()};
    Text summary = {0};
    add_verdict_summary(&summary, result);
    for (size_t i = 0; i < result->findings.count; i++)
        add_finding(&suite, &result->findings.items[i]);
    for (size_t i = 0; i < result->errors.count; i++)
        add_error(&suite, &result->errors.items[i]);
    add_verdict(&suite, result, text_string(&summary));
    for (size_t i = 0; i < result->fixed.count; i++)
        add_test(&suite, (TestCase){.group = "findings", .name = result->fixed.items[i].id});
    for (size_t i = 0; i < result->article_count; i++)
        add_article(&suite, &result->articles[i]);

    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"arbiter\"");
    add_totals(&suite, result, out);
    markup_printf(out, ">\n  <testsuite name=\"%s\"", result->subject ? result->subject : "check");
    add_totals(&suite, result, out);
    markup_printf(out, " skipped=\"%zu\">\n", suite.counts[SKIPPED]);
    add_properties(result, text_string(&summary), out);
    text_add(out, text_string(&suite.cases));
    text_add(out, "  </testsuite>\n</testsuites>\n");
    text_free(&summary);
    text_free(&suite.cases);
    json_decref(suite.names);
}
