#include "reports/sections.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    double lines, lines_covered, branches, branches_covered;
} CodeCoverage;

static void add_counts(CodeCoverage *counts, const json_t *json) {
    counts->lines += number_in(json, "line_total");
    counts->lines_covered += number_in(json, "line_covered");
    counts->branches += number_in(json, "branch_total");
    counts->branches_covered += number_in(json, "branch_covered");
}

void add_code_coverage_figures(Text *out, const Documents *documents) {
    CodeCoverage all = {0};
    add_counts(&all, documents->of[DOCUMENT_COVERAGE]);
    FILL(out, "code_coverage/figure", TEXT("share", as_share(all.lines_covered, all.lines).text),
         TEXT("covered_by", documents->covered_by));
}

void add_share_cell(Text *out, double covered, double total) {
    const double share = total > 0 ? covered / total : 0;
    Text bar = meter(share >= 0.9 ? TONE_GOOD : share >= 0.75 ? TONE_WARN : TONE_BAD, share, 0, 0);
    FILL(out, "code_coverage/cell", TEXT("share", as_share(covered, total).text),
         NUMBER("covered", covered), NUMBER("total", total), HTML("meter", &bar));
}

static void add_row(Text *out, const char *name, const CodeCoverage *counts) {
    Text cells = {0};
    add_share_cell(&cells, counts->lines_covered, counts->lines);
    add_share_cell(&cells, counts->branches_covered, counts->branches);
    FILL(out, "code_coverage/row", TEXT("name", name), HTML("cells", &cells));
}

static void add_folder_rows(Text *out, const json_t *coverage) {
    json_t *folders = json_object();
    json_t *file;
    FOR_EACH_IN (file, coverage, "files") {
        const char *path = string_in(file, "filename"), *slash = strrchr(path, '/');
        Text folder = {0};
        text_add_bytes(&folder, slash ? path : "./", slash ? (size_t)(slash - path) + 1 : 2);
        if (!json_object_get(folders, folder.data))
            json_object_set_new(folders, folder.data, json_array());
        json_array_append(json_object_get(folders, folder.data), file);
        text_free(&folder);
    }
    const char *folder;
    const json_t *files;
    json_object_foreach(folders, folder, files) {
        CodeCoverage counts = {0};
        for (size_t i = 0; i < json_array_size(files); i++)
            add_counts(&counts, json_array_get(files, i));
        add_row(out, folder, &counts);
    }
    json_decref(folders);
}

/* Percent-encoded, so that no file name can be taken for a scheme. NULL adds nothing. */
static void add_url(Text *out, const char *path) {
    for (const unsigned char *byte = (const unsigned char *)path; byte && *byte; byte++)
        if (isalnum(*byte) || strchr("/.-_", *byte))
            text_printf(out, "%c", *byte);
        else
            text_printf(out, "%%%02X", *byte);
}

void add_code_coverage_section(Page *page, const Documents *documents) {
    const json_t *coverage = documents->of[DOCUMENT_COVERAGE];
    Text html = {0}, sources = {0}, cobertura = {0}, folders = {0}, files = {0};
    add_url(&sources, documents->annotated_sources);
    add_url(&cobertura, documents->cobertura);
    CodeCoverage all = {0};
    add_counts(&all, coverage);
    add_row(&folders, "All", &all);
    add_folder_rows(&folders, coverage);
    const json_t *file;
    FOR_EACH_IN (file, coverage, "files") {
        CodeCoverage counts = {0};
        add_counts(&counts, file);
        add_row(&files, string_in(file, "filename"), &counts);
    }
    FILL(&html, "code_coverage/section", TEXT("covered_by", documents->covered_by),
         NUMBER("file_count", length_in(coverage, "files")), HTML("sources", &sources),
         HTML("cobertura", &cobertura), HTML("folders", &folders), HTML("files", &files));
    add_section(page, "code-coverage", "Code coverage", &html);
}
