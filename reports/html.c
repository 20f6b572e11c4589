#include "reports/sections.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include "harness/support/assets.h"
#include "harness/support/memory.h"

#include <string.h>

typedef struct {
    const char *name, *heading;
    Tone tone;
} Look;

/* Of several verdicts, a page leads with the one that comes first here. */
static const Look looks[] = {{"findings", "Does not conform", TONE_BAD},
                             {"error", "Error in the input", TONE_BAD},
                             {"inconclusive", "Inconclusive", TONE_WARN},
                             {"conforms", "Conforms", TONE_GOOD}};

/* NULL unless one of the two has a verdict. */
static const Look *look_of(const json_t *one, const json_t *other) {
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        if (has_string(one, "verdict", looks[i].name) ||
            has_string(other, "verdict", looks[i].name))
            return &looks[i];
    return NULL;
}

static bool findings_are_readable(const json_t *document, const char *key, Text *problem) {
    const json_t *json;
    FOR_EACH_IN (json, document, key) {
        Finding finding;
        if (!finding_from_json(json, &finding, problem))
            return false;
        finding_free(&finding);
    }
    return true;
}

bool document_is_readable(const json_t *json, DocumentKind kind, Text *problem) {
    static const struct {
        const char *list, *origin; /* only this kind has that list */
        bool has_verdict;
    } kinds[] = {[DOCUMENT_CHECK] = {"checked", "arbiter check --json", true},
                 [DOCUMENT_CAMPAIGN] = {"nights", "arbiter campaign report --json", true},
                 [DOCUMENT_BENCH] = {"tables", "arbiter bench --json", false},
                 [DOCUMENT_COVERAGE] = {"files", "gcovr --json-summary", false}};
    const bool ours = kind != DOCUMENT_COVERAGE;
    const double format = number_in(json, "format");
    if (ours && format > 1) {
        text_printf(problem, "is in format %g, and this version reads format 1", format);
        return false;
    }
    if (!json_is_array(json_object_get(json, kinds[kind].list)) ||
        !json_is_integer(json_object_get(json, ours ? "format" : "line_total")) ||
        (kinds[kind].has_verdict && !look_of(json, NULL))) {
        text_printf(problem, "is not what '%s' writes", kinds[kind].origin);
        return false;
    }
    return findings_are_readable(json, "findings", problem) &&
           findings_are_readable(json, "fixed", problem);
}

static void add_summary(Text *out, const json_t *document, const char *title, const char *summary) {
    Text reasons = {0};
    const json_t *inconclusive_reason;
    FOR_EACH_IN (inconclusive_reason, document, "doubts") {
        const char *reason = json_string_value(inconclusive_reason);
        if (reason && !strstr(string_in(document, "summary"), reason))
            FILL(&reasons, "page/reason", TEXT("reason", reason));
    }
    FILL(out, "page/summary", TEXT("title", title), TEXT("summary", summary),
         HTML("reasons", &reasons));
}

/* The subject, unless every finding blames what it was given. */
static const char *party_at_fault(const json_t *check) {
    const char *file = NULL;
    const json_t *finding;
    FOR_EACH_IN (finding, check, "findings") {
        const char *source = string_in(json_object_get(finding, "source"), "file");
        if (!has_string(finding, "blame", "file"))
            return string_in(check, "subject");
        file = !file || strcmp(file, source) == 0 ? source : "The files checked";
    }
    return file ? file : string_in(check, "subject");
}

static void add_summaries(Text *out, const Documents *documents) {
    const json_t *check = documents->of[DOCUMENT_CHECK];
    const json_t *campaign = documents->of[DOCUMENT_CAMPAIGN];
    if (check)
        add_summary(out, check, party_at_fault(check), string_in(check, "summary"));
    if (campaign) {
        Text title = {0}, open = {0};
        text_printf(&title, "Campaign %s", string_in(campaign, "store"));
        add_counted(&open, (uint64_t)number_in(json_object_get(campaign, "totals"), "open"),
                    "open finding");
        add_summary(out, campaign, text_string(&title), text_string(&open));
        text_free(&title);
        text_free(&open);
    }
}

static void add_figures(Text *out, const Documents *documents) {
    const json_t *const *of = documents->of;
    if (of[DOCUMENT_CHECK])
        add_check_figures(out, of[DOCUMENT_CHECK]);
    if (of[DOCUMENT_CAMPAIGN])
        add_campaign_figures(out, of[DOCUMENT_CAMPAIGN]);
    if (of[DOCUMENT_BENCH])
        add_bench_figures(out, of[DOCUMENT_BENCH]);
    if (of[DOCUMENT_COVERAGE])
        add_code_coverage_figures(out, documents);
}

static void add_sections(Page *page, const Documents *documents) {
    const json_t *const *of = documents->of;
    if (of[DOCUMENT_CHECK])
        add_check_sections(page, of[DOCUMENT_CHECK]);
    if (of[DOCUMENT_CAMPAIGN])
        add_campaign_sections(page, of[DOCUMENT_CAMPAIGN]);
    if (of[DOCUMENT_BENCH])
        add_bench_section(page, of[DOCUMENT_BENCH]);
    if (of[DOCUMENT_CHECK])
        add_rule_coverage_section(page, of[DOCUMENT_CHECK]);
    if (of[DOCUMENT_COVERAGE])
        add_code_coverage_section(page, documents);
}

void report_page(const Documents *documents, Text *out) {
    static const Look no_verdict = {NULL, "Measurements", TONE_INFO};
    const Look *look = look_of(documents->of[DOCUMENT_CHECK], documents->of[DOCUMENT_CAMPAIGN]);
    look = look ? look : &no_verdict;
    Page page = {0};
    Text summaries = {0}, figures = {0}, style = {0}, pieces = {0}, script = {0};
    add_summaries(&summaries, documents);
    add_figures(&figures, documents);
    add_sections(&page, documents);
    text_add(&style, asset_text("reports/assets/page.css"));
    text_add(&pieces, asset_text("reports/assets/pieces.svg"));
    text_add(&script, asset_text("reports/assets/page.js"));
    FILL(out, "page/page", TEXT("heading", look->heading), TEXT("tone", tone_name(look->tone)),
         TEXT("problem", string_in(documents->of[DOCUMENT_BENCH], "problem")),
         TEXT("version", ARB_VERSION), HTML("summaries", &summaries), HTML("figures", &figures),
         HTML("navigation", &page.navigation), HTML("sections", &page.body), HTML("style", &style),
         HTML("pieces", &pieces), HTML("script", &script));
}

void report_html(const Result *result, Text *out) {
    json_t *check = result_to_json(result);
    report_page(&(Documents){.of[DOCUMENT_CHECK] = check}, out);
    json_decref(check);
}

void report_campaign_html(const json_t *campaign, Text *out) {
    report_page(&(Documents){.of[DOCUMENT_CAMPAIGN] = campaign}, out);
}
