#include "harness/findings/finding.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

void finding_free(Finding *finding) {
    char *const strings[] = {finding->id,        finding->rule,   finding->summary,
                             finding->detail,    finding->text,   finding->earlier_fen,
                             finding->focus,     finding->actual, finding->expected,
                             finding->reproduce, finding->file,   finding->conversation};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    json_decref(finding->crash);
    json_decref(finding->suspects);
    case_free(&finding->witness);
    free(finding->was_right);
    string_list_free(&finding->before);
    string_list_free(&finding->missing);
    string_list_free(&finding->extra);
    *finding = (Finding){0};
}

Finding *finding_list_add(FindingList *list, const Finding *finding) {
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count] = *finding;
    return &list->items[list->count++];
}

Finding *finding_list_find(const FindingList *list, const char *id) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].id, id) == 0)
            return &list->items[i];
    return NULL;
}

void finding_list_free(FindingList *list) {
    for (size_t i = 0; i < list->count; i++)
        finding_free(&list->items[i]);
    free(list->items);
    *list = (FindingList){0};
}

const char *severity_name(Severity severity) {
    static const char *const names[SEVERITIES] = {
        [SEVERITY_FAULT] = "fault", [SEVERITY_LIMIT] = "limit", [SEVERITY_ADVICE] = "advice"};
    return names[severity];
}

Severity severity_named(const char *name) {
    Severity severity = 0;
    while (severity < SEVERITIES && strcmp(severity_name(severity), name) != 0)
        severity++;
    return severity;
}

const char *blame_name(Blame blame) {
    static const char *const names[] = {
        [BLAME_SUBJECT] = "subject", [BLAME_FILE] = "file", [BLAME_REFERENCE] = "reference"};
    return names[blame];
}
