/* A summary for a pull request. Others' text stands in code spans and blocks: escaping alone
 * would still let a service turn addresses and @names into links. */
#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

/* GitHub drops a summary of more than a megabyte. */
enum { MAX_FINDINGS_DRAWN = 25, MAX_LINES_LISTED = 50 };

/* More backticks than any run in `string`. */
static void add_fence(Text *out, const char *string, size_t least) {
    size_t length = least;
    while ((string = strchr(string, '`'))) {
        const size_t run = strspn(string, "`");
        length = run >= length ? run + 1 : length;
        string += run;
    }
    while (length-- > 0)
        text_add(out, "`");
}

static void add_span(Text *out, const char *string) {
    const char *padding = strchr(string, '`') || !*string ? " " : "";
    add_fence(out, string, 1);
    text_add(out, padding);
    text_add_printable(out, string);
    text_add(out, padding);
    add_fence(out, string, 1);
}

static bool is_inert(const char *string) {
    static const char inert[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                " ,;.()'%-";
    return string[strspn(string, inert)] == '\0' && !strstr(string, "www.");
}

/* For the middle of a line, where words and numbers alone cannot start any markup. */
static void add_inline(Text *out, const char *string) {
    if (is_inert(string))
        text_add(out, string);
    else
        add_span(out, string);
}

static void add_item(Text *out, const char *label, const char *value) {
    text_printf(out, "- **%s:** ", label);
    add_inline(out, value);
    text_add(out, "\n");
}

static void add_finding_item(Text *out, const char *label, const Finding *finding) {
    Text title = {0};
    add_finding_title(&title, finding);
    add_item(out, label, text_string(&title));
    text_free(&title);
}

static void add_finding(Text *out, const Finding *finding) {
    Text text = {0};
    add_finding_title(&text, finding);
    static const char *const labels[SEVERITIES] = {
        [SEVERITY_FAULT] = "Fails", [SEVERITY_LIMIT] = "Limit", [SEVERITY_ADVICE] = "Advice"};
    text_printf(out, "### %s: ", labels[finding->severity]);
    add_inline(out, text_string(&text));
    text_add(out, "\n\n");
    text_clear(&text);
    report_finding_text(finding, false, &text);
    const char *below_title = strchr(text_string(&text), '\n');
    add_fence(out, below_title, 3);
    text_printf(out, "text%s", below_title);
    add_fence(out, below_title, 3);
    text_add(out, "\n\n");
    text_free(&text);
}

static void add_findings(Text *out, const Result *result) {
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (!finding->known && i < MAX_FINDINGS_DRAWN)
            add_finding(out, finding);
        else
            add_finding_item(out,
                             finding->known ? "known"
                             : finding->severity == SEVERITY_FAULT
                                 ? "fails"
                                 : severity_name(finding->severity),
                             finding);
    }
    for (size_t i = 0; i < result->fixed.count; i++)
        add_finding_item(out, "fixed", &result->fixed.items[i]);
}

static void add_remarks(Text *out, const char *label, const RemarkList *remarks) {
    size_t shown = 0;
    Text line = {0};
    for (; shown < remarks->count && shown < MAX_LINES_LISTED; shown++) {
        const Remark *remark = &remarks->items[shown];
        add_remark(&line, remark->file, remark->line_number, remark->cause);
        add_item(out, label, text_string(&line));
        text_clear(&line);
    }
    if (remarks->total > shown) {
        char number[GROUPED_SIZE];
        text_printf(out, "- **%s:** and %s more\n", label, grouped(remarks->total - shown, number));
    }
    text_free(&line);
}

void report_markdown(const Result *result, Text *out) {
    Text summary = {0};
    add_verdict_summary(&summary, result);
    text_printf(out, "## Arbiter: %s\n\n**Result:** ", verdict_name(result->verdict));
    add_inline(out, text_string(&summary));
    text_add(out, "\n\n");
    text_free(&summary);

    add_findings(out, result);
    add_remarks(out, "error", &result->errors);
    add_remarks(out, "warning", &result->warnings);
    for (size_t i = 0; i < result->inconclusive_reasons.count; i++)
        add_item(out, "incomplete", result->inconclusive_reasons.items[i]);
    FactList facts;
    result_facts(result, &facts);
    for (size_t i = 0; i < facts.count; i++)
        add_item(out, facts.items[i].label, text_string(&facts.items[i].value));
    facts_free(&facts);
    for (size_t i = 0; i < result->notes.count; i++)
        add_item(out, "note", result->notes.items[i]);
    if (result->command) {
        text_add(out, "- **repeat:** ");
        add_span(out, result->command);
        text_add(out, "\n");
    }
}
