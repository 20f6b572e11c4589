#include "harness/check/baseline.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

static bool refuse(const char *path, int line, char *cause, Result *result) {
    remark_add(&result->errors, path, line > 0 ? (uint64_t)line : 0, cause);
    free(cause);
    return false;
}

static bool read_findings(const char *path, const json_t *document, FindingList *baseline,
                          Result *result) {
    const json_t *findings = json_object_get(document, "findings");
    const json_t *format = json_object_get(document, "format");
    if (!json_is_array(findings) || !json_is_integer(format))
        return refuse(path, 0,
                      copy_string("a baseline is a report written by 'arbiter check --json'; this "
                                  "has no 'format' and 'findings'"),
                      result);
    if (json_integer_value(format) != 1)
        return refuse(path, 0,
                      format_string("the baseline has format %lld, and this version knows only 1",
                                    (long long)json_integer_value(format)),
                      result);
    bool is_sound = true;
    for (size_t i = 0; i < json_array_size(findings) && is_sound; i++) {
        Finding finding;
        Text problem = {0};
        if (finding_from_json(json_array_get(findings, i), &finding, &problem))
            finding_list_add(baseline, &finding);
        else
            is_sound = refuse(
                path, 0, format_string("finding %zu: %s", i + 1, text_string(&problem)), result);
        text_free(&problem);
    }
    return is_sound;
}

bool baseline_load(const char *path, FindingList *baseline, Result *result) {
    json_error_t error;
    json_t *document = json_load_file(path, 0, &error);
    if (!document)
        return refuse(path, error.line, format_string("cannot read the baseline: %s", error.text),
                      result);
    const bool is_sound = read_findings(path, document, baseline, result);
    json_decref(document);
    return is_sound;
}

static bool has_no_witness(const Finding *finding) {
    return finding->blame == BLAME_FILE || strcmp(finding->id, "count.unrepeatable") == 0;
}

static void move_to_fixed(Finding *stored, Result *result) {
    finding_list_add(&result->fixed, stored);
    *stored = (Finding){.id = copy_string(""), .blame = BLAME_REFERENCE};
}

void baseline_replay(FindingList *baseline, Session *session, Result *result) {
    for (size_t i = 0; i < baseline->count; i++) {
        Finding *stored = &baseline->items[i];
        if (stored->blame != BLAME_SUBJECT || has_no_witness(stored))
            continue;
        Finding now;
        const Replay replay = session_replay(session, stored, &now);
        if (replay == REPLAY_CLEAN) {
            move_to_fixed(stored, result);
        } else if (replay == REPLAY_UNANSWERED) {
            string_list_printf(&result->notes, "the baseline's %s could not be asked again",
                               stored->id);
        } else if (finding_list_find(&result->findings, now.id)) {
            finding_free(&now);
        } else {
            now.known = now.blame == BLAME_SUBJECT;
            now.sightings = 1;
            finding_list_add(&result->findings, &now);
        }
    }
}

void baseline_settle(FindingList *baseline, char *const *files, size_t file_count, Result *result) {
    for (size_t i = 0; i < baseline->count; i++) {
        Finding *stored = &baseline->items[i];
        if (!has_no_witness(stored))
            continue;
        bool is_seen = false;
        for (size_t j = 0; j < result->findings.count; j++)
            if (strcmp(result->findings.items[j].id, stored->id) == 0)
                is_seen = result->findings.items[j].known = true;
        for (size_t j = 0;
             j < file_count && !is_seen && stored->file && result->inconclusive_reasons.count == 0;
             j++)
            if (stored->blame == BLAME_FILE && strcmp(files[j], stored->file) == 0)
                move_to_fixed(stored, result);
    }
}
