#include "reports/sections.h"
#include "reports/wording.h"

#include "harness/support/memory.h"

#include <stdlib.h>

enum { MAX_REMARKS_SHOWN = 100, LEAST_FINDINGS_LISTED = 3 };

static size_t count_in_state(const json_t *check, const char *state) {
    size_t count = 0;
    const json_t *article;
    FOR_EACH_IN (article, check, "articles")
        count += has_string(article, "state", state);
    return count;
}

void add_check_figures(Text *out, const json_t *check) {
    add_figure(out, in_full(number_in(check, "cases")).text, "cases");
    if (length_in(check, "articles") > 0) {
        Text passed = {0};
        text_printf(&passed, "%zu of %zu", count_in_state(check, "passed"),
                    length_in(check, "articles"));
        add_figure(out, text_string(&passed), "articles passed");
        text_free(&passed);
    }
    const json_t *coverage = json_object_get(check, "coverage");
    const double total = number_in(coverage, "total");
    if (total > 0)
        add_figure(out, as_share(number_in(coverage, "seen"), total).text, "rule coverage");
}

static void add_contents(Text *out, const json_t *check) {
    if (length_in(check, "findings") < LEAST_FINDINGS_LISTED)
        return;
    text_add(out, "<ol class=\"card contents\">\n");
    const json_t *finding;
    FOR_EACH_IN (finding, check, "findings")
        markup_printf(out, "<li><a href=\"#finding-%s\">%s</a> <small>%s%s</small></li>\n",
                      string_in(finding, "id"), string_in(finding, "summary"),
                      string_in(finding, "rule"),
                      json_is_true(json_object_get(finding, "known")) ? " (known)" : "");
    text_add(out, "</ol>\n");
}

static void add_findings(Page *page, const json_t *check) {
    if (length_in(check, "findings") + length_in(check, "fixed") == 0)
        return;
    Text *out = section_open(page, "findings", "Findings");
    const json_t *finding;
    add_contents(out, check);
    FOR_EACH_IN (finding, check, "findings") {
        markup_printf(out, "<div id=\"finding-%s\"></div>\n", string_in(finding, "id"));
        add_finding_card(out, finding, false);
    }
    FOR_EACH_IN (finding, check, "fixed")
        add_finding_card(out, finding, true);
    section_close(page);
}

static void add_remarks(Page *page, const json_t *check, const char *key, const char *count_key,
                        const char *title) {
    if (length_in(check, key) == 0)
        return;
    Text *out = section_open(page, key, title);
    text_add(out, "<ul class=\"card lines\">\n");
    size_t shown = 0;
    for (; shown < length_in(check, key) && shown < MAX_REMARKS_SHOWN; shown++) {
        const json_t *remark = json_array_get(json_object_get(check, key), shown);
        Text line = {0};
        add_remark(&line, json_string_value(json_object_get(remark, "file")),
                   (uint64_t)number_in(remark, "line"), string_in(remark, "cause"));
        markup_printf(out, "<li><code>%s</code></li>\n", text_string(&line));
        text_free(&line);
    }
    const double hidden = number_in(check, count_key) - (double)shown;
    if (hidden > 0)
        markup_printf(out, "<li>and %s more</li>\n", in_full(hidden).text);
    text_add(out, "</ul>\n");
    section_close(page);
}

static void add_article(Text *out, const json_t *article) {
    markup_printf(out, "<li><b>%s</b> <span>%s <small>%s</small></span> ",
                  string_in(article, "article"), string_in(article, "title"),
                  string_in(article, "reason"));
    if (has_string(article, "state", "passed"))
        add_badge(out, TONE_GOOD, "passed");
    else if (has_string(article, "state", "failed"))
        add_badge(out, TONE_BAD, "failed");
    else
        add_badge(out, TONE_IDLE, "not checked");
    text_add(out, "</li>\n");
}

static void add_articles(Page *page, const json_t *check) {
    if (length_in(check, "articles") == 0)
        return;
    Text *out = section_open(page, "articles", "Conformance by article");
    markup_printf(out,
                  "<p class=\"soft\">FIDE Laws of Chess, 2023: %zu passed, %zu failed, %zu not "
                  "checked.</p>\n<div class=\"card\"><ul class=\"articles\">\n",
                  count_in_state(check, "passed"), count_in_state(check, "failed"),
                  count_in_state(check, "not_checked"));
    const json_t *article;
    FOR_EACH_IN (article, check, "articles")
        add_article(out, article);
    text_add(out, "</ul></div>\n");
    section_close(page);
}

static void add_counts(Text *out, const json_t *check) {
    static const struct {
        const char *key, *label;
    } counts[] = {{"games", "games"},
                  {"questions", "questions"},
                  {"positions", "positions"},
                  {"counts_matched", "published counts matched"},
                  {"skipped", "counts skipped, above --max-nodes"},
                  {"cases_skipped", "cases that the subject cannot take"},
                  {"jobs", "jobs"}};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (number_in(check, counts[i].key) > 0)
            add_fact_row(out, counts[i].label, in_full(number_in(check, counts[i].key)).text);
}

static void add_run(Page *page, const json_t *check) {
    Text *out = section_open(page, "run", "The run");
    text_add(out, "<div class=\"card stack\"><dl class=\"facts\">\n");
    add_fact_row(out, "subject", string_in(check, "subject"));
    add_fact_row(out, "speaks", string_in(check, "dialect"));
    add_fact_list(out, "conventions", json_object_get(check, "conventions"), "; ");
    add_fact_list(out, "checked", json_object_get(check, "checked"), ", ");
    add_fact_list(out, "not checked", json_object_get(check, "not_checked"), ", ");
    add_fact_list(out, "notes", json_object_get(check, "notes"), "; ");
    add_counts(out, check);
    const json_t *seed = json_object_get(check, "seed");
    char *digits = format_string("%" JSON_INTEGER_FORMAT, json_integer_value(seed));
    add_fact_row(out, "seed", json_is_integer(seed) ? digits : string_in(check, "seed"));
    free(digits);
    add_fact_row(out, "time", as_duration(number_in(check, "seconds")).text);
    if (number_in(check, "subject_busy") > 0)
        add_fact_row(out, "subject busy", as_share(number_in(check, "subject_busy"), 1).text);
    text_add(out, "</dl>\n");
    add_command(out, string_in(check, "command"));
    text_add(out, "</div>\n");
    section_close(page);
}

void add_check_sections(Page *page, const json_t *check) {
    add_findings(page, check);
    add_remarks(page, check, "errors", "error_count", "Errors");
    add_remarks(page, check, "warnings", "warning_count", "Warnings");
    add_articles(page, check);
    add_run(page, check);
}
