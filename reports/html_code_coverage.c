#include "reports/sections.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    double lines, lines_covered, branches, branches_covered;
} Tally;

static void tally_add(Tally *tally, const json_t *json) {
    tally->lines += number_in(json, "line_total");
    tally->lines_covered += number_in(json, "line_covered");
    tally->branches += number_in(json, "branch_total");
    tally->branches_covered += number_in(json, "branch_covered");
}

void add_code_coverage_figures(Text *out, const Documents *documents) {
    Tally all = {0};
    tally_add(&all, documents->of[DOCUMENT_COVERAGE]);
    Text label = {0};
    text_add(&label, "lines covered");
    if (documents->covered_by)
        text_printf(&label, " by %s", documents->covered_by);
    add_figure(out, as_share(all.lines_covered, all.lines).text, text_string(&label));
    text_free(&label);
}

static void add_share_cell(Text *out, double covered, double total) {
    const double share = total > 0 ? covered / total : 0;
    markup_printf(out, "<td class=\"number share\">%s <small>%s/%s</small>",
                  as_share(covered, total).text, in_full(covered).text, in_full(total).text);
    add_meter(out, share >= 0.9 ? TONE_GOOD : share >= 0.75 ? TONE_WARN : TONE_BAD, share, 0, 0);
    text_add(out, "</td>");
}

static void add_row(Text *out, const char *name, const Tally *tally) {
    markup_printf(out, "<tr><td>%s</td>", name);
    add_share_cell(out, tally->lines_covered, tally->lines);
    add_share_cell(out, tally->branches_covered, tally->branches);
    text_add(out, "</tr>\n");
}

static void open_table(Text *out, const char *heading) {
    markup_printf(out,
                  "<table><tr><th>%s</th><th class=\"number\">Lines</th>"
                  "<th class=\"number\">Branches</th></tr>\n",
                  heading);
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
        Tally tally = {0};
        for (size_t i = 0; i < json_array_size(files); i++)
            tally_add(&tally, json_array_get(files, i));
        add_row(out, folder, &tally);
    }
    json_decref(folders);
}

/* Percent-encoded, so that no file name can be taken for a scheme. */
static void add_link(Text *out, const char *path, const char *label) {
    if (!path)
        return;
    text_add(out, " <a href=\"");
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
        if (isalnum(*byte) || strchr("/.-_", *byte))
            text_printf(out, "%c", *byte);
        else
            text_printf(out, "%%%02X", *byte);
    markup_printf(out, "\">%s</a>.", label);
}

void add_code_coverage_section(Page *page, const Documents *documents) {
    const json_t *coverage = documents->of[DOCUMENT_COVERAGE];
    Text *out = section_open(page, "code-coverage", "Code coverage");
    markup_printf(out, "<p class=\"soft\">The code that %s ran, as gcovr measured it.",
                  documents->covered_by ? documents->covered_by : "the program");
    add_link(out, documents->annotated_sources, "Annotated sources");
    add_link(out, documents->cobertura, "Cobertura XML");
    text_add(out, "</p>\n<div class=\"card\">");
    open_table(out, "Folder");
    Tally all = {0};
    tally_add(&all, coverage);
    add_row(out, "All", &all);
    add_folder_rows(out, coverage);
    markup_printf(out, "</table></div>\n<details class=\"card\"><summary>Each file (%zu)</summary>",
                  length_in(coverage, "files"));
    open_table(out, "File");
    const json_t *file;
    FOR_EACH_IN (file, coverage, "files") {
        Tally tally = {0};
        tally_add(&tally, file);
        add_row(out, string_in(file, "filename"), &tally);
    }
    text_add(out, "</table></details>\n");
    section_close(page);
}
