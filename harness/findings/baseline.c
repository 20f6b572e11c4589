#include "harness/findings/baseline.h"

#include "harness/findings/intermittent.h"
#include "harness/support/input.h"

#include <string.h>

static bool read_findings(const json_t *document, Baseline *baseline, Text *problem) {
    const json_t *format = json_object_get(document, "format");
    if (!json_is_array(json_object_get(document, "findings")) || !json_is_integer(format)) {
        text_add(problem, "a baseline is a report written by 'arbiter check --json'; this has no "
                          "'format' and 'findings'");
        return false;
    }
    if (json_integer_value(format) != 1) {
        text_printf(problem, "the baseline has format %lld, and this version knows only 1",
                    (long long)json_integer_value(format));
        return false;
    }
    baseline->entries = json_copy(json_object_get(document, "findings"));
    json_array_extend(baseline->entries, json_object_get(document, "advice"));
    for (size_t i = 0; i < json_array_size(baseline->entries); i++) {
        Finding finding;
        text_printf(problem, "finding %zu: ", i + 1);
        if (!finding_from_json(json_array_get(baseline->entries, i), &finding, problem))
            return false;
        text_clear(problem);
        finding_list_add(&baseline->findings, &finding);
    }
    return true;
}

static bool read_right(const json_t *lines, Baseline *baseline, Text *problem) {
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        text_printf(problem, "entry %zu of 'right': ", i + 1);
        if (!question_list_read(&baseline->right, line ? line : "", problem))
            return false;
        text_clear(problem);
    }
    return true;
}

bool baseline_load(const char *path, Baseline *baseline, Text *problem, uint64_t *line) {
    Text text = {0};
    arb_error unread;
    json_error_t error = {.line = 0};
    const bool is_text = input_read_text(path, &text, &unread);
    while (text.length > 0 && text.data[text.length - 1] == '\n')
        text.length--; /* or an early end would be laid at a line that the file has not */
    json_t *document = is_text ? json_loadb(text_string(&text), text.length, 0, &error) : NULL;
    *line = !document && error.line > 0 ? (uint64_t)error.line : 0;
    if (!document)
        text_printf(problem, "cannot read the baseline: %s", is_text ? error.text : unread.message);
    const bool is_read = document && read_findings(document, baseline, problem) &&
                         read_right(json_object_get(document, "right"), baseline, problem);
    json_decref(document);
    text_free(&text);
    return is_read;
}

void baseline_free(Baseline *baseline) {
    json_decref(baseline->entries);
    finding_list_free(&baseline->findings);
    question_list_free(&baseline->right);
    *baseline = (Baseline){0};
}

bool baseline_goes_by_id(const Finding *stored) {
    return stored->blame == BLAME_FILE || finding_is_unrepeatable(stored);
}

/* Only an experiment gives an id these parts: it has shown the fault to need them. */
bool baseline_id_has_widened(const char *stored, const char *now) {
    static const char *const parts[] = {".white", ".black", ".by-"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strstr(stored, parts[i]) && !strstr(now, parts[i]) &&
            strncmp(stored, now, (size_t)(strstr(stored, parts[i]) - stored)) == 0)
            return true;
    return false;
}
