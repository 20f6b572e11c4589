#include "reports/sections.h"
#include "reports/wording.h"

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
    const json_t *coverage = json_object_get(check, "coverage");
    FILL(out, "check/figures", FROM(check), NUMBER("passed", count_in_state(check, "passed")),
         NUMBER("article_count", length_in(check, "articles")),
         TEXT("share", as_share(number_in(coverage, "seen"), number_in(coverage, "total")).text));
}

static void add_findings(Page *page, const json_t *check) {
    Text html = {0};
    if (length_in(check, "findings") >= LEAST_FINDINGS_LISTED)
        FILL(&html, "check/contents", FROM(check));
    const json_t *finding;
    FOR_EACH_IN (finding, check, "findings") {
        FILL(&html, "check/anchor", FROM(finding));
        add_finding_card(&html, finding, false);
    }
    FOR_EACH_IN (finding, check, "advice")
        add_finding_card(&html, finding, false);
    FOR_EACH_IN (finding, check, "fixed")
        add_finding_card(&html, finding, true);
    add_section(page, "findings", "Findings", &html);
}

static void add_remarks(Page *page, const json_t *check, const char *key, const char *count_key,
                        const char *title) {
    if (length_in(check, key) == 0)
        return;
    Text html = {0}, lines = {0};
    size_t shown = 0;
    for (; shown < length_in(check, key) && shown < MAX_REMARKS_SHOWN; shown++) {
        const json_t *remark = json_array_get(json_object_get(check, key), shown);
        Text line = {0};
        add_remark(&line, json_string_value(json_object_get(remark, "file")),
                   (uint64_t)number_in(remark, "line"), string_in(remark, "cause"));
        FILL(&lines, "check/remark", TEXT("line", text_string(&line)));
        text_free(&line);
    }
    FILL(&html, "check/remarks", HTML("lines", &lines),
         NUMBER("hidden", number_in(check, count_key) - (double)shown));
    add_section(page, key, title, &html);
}

static void add_articles(Page *page, const json_t *check) {
    Text html = {0};
    FILL(&html, "check/articles", FROM(check), NUMBER("passed", count_in_state(check, "passed")),
         NUMBER("failed", count_in_state(check, "failed")),
         NUMBER("unchecked", count_in_state(check, "not_checked")));
    add_section(page, "articles", "Conformance by article", &html);
}

static void add_run(Page *page, const json_t *check) {
    const json_t *seed = json_object_get(check, "seed");
    char *digits = format_string("%" JSON_INTEGER_FORMAT, json_integer_value(seed));
    Text html = {0};
    FILL(&html, "check/run", FROM(check),
         TEXT("seed", json_is_integer(seed) ? digits : string_in(check, "seed")),
         TEXT("busy", as_share(number_in(check, "subject_busy"), 1).text));
    free(digits);
    add_section(page, "run", "The run", &html);
}

void add_check_sections(Page *page, const json_t *check) {
    add_findings(page, check);
    add_remarks(page, check, "errors", "error_count", "Errors");
    add_remarks(page, check, "warnings", "warning_count", "Warnings");
    add_articles(page, check);
    add_run(page, check);
}
