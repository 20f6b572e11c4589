#include "harness/check/result.h"

#include "harness/support/memory.h"

#include <stdlib.h>

enum { MAX_REMARKS_KEPT = 1000 };

void remark_add(RemarkList *list, const char *file, uint64_t line_number, const char *cause) {
    list->total++;
    if (list->count == MAX_REMARKS_KEPT)
        return;
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (Remark){copy_string(file), line_number, copy_string(cause)};
}

static void remark_list_free(RemarkList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].file);
        free(list->items[i].cause);
    }
    free(list->items);
}

void result_free(Result *result) {
    free(result->subject);
    free(result->dialect);
    free(result->command);
    string_list_free(&result->inconclusive_reasons);
    string_list_free(&result->conventions);
    string_list_free(&result->notes);
    string_list_free(&result->right);
    string_list_free(&result->unreached);
    string_list_free(&result->checked);
    string_list_free(&result->not_checked);
    finding_list_free(&result->findings);
    finding_list_free(&result->fixed);
    remark_list_free(&result->errors);
    remark_list_free(&result->warnings);
    for (size_t i = 0; i < result->situation_count; i++) {
        string_list_free(&result->situations[i].cells);
        free(result->situations[i].hits);
    }
    free(result->situations);
    free(result->tables);
    free(result->articles);
    *result = (Result){0};
}
