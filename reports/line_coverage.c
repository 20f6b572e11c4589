#include "reports/line_coverage.h"

#include "harness/campaign/lcov.h"
#include "reports/document.h"
#include "reports/markup.h"
#include "reports/numerals.h"

static Numeral line_share(const json_t *part) {
    return as_share(number_in(part, "lines_reached"), number_in(part, "lines"));
}

static Numeral branch_share(const json_t *part) {
    return as_share(number_in(part, "branches_reached"), number_in(part, "branches"));
}

void add_coverage_shares(const json_t *coverage, Text *out) {
    text_printf(out, "%s of %s lines and %s of %s branches", line_share(coverage).text,
                in_full(number_in(coverage, "lines")).text, branch_share(coverage).text,
                in_full(number_in(coverage, "branches")).text);
}

static void add_unreached(const json_t *file, Text *out) {
    const json_t *stretch;
    FOR_EACH_IN (stretch, file, "unreached") {
        const double first = number_in(stretch, "first"), last = number_in(stretch, "last");
        const char *text = string_in(stretch, "text");
        text_add(out, "  ");
        text_add_printable(out, string_in(file, "file"));
        text_printf(out, ":%.0f", first);
        if (last > first)
            text_printf(out, "-%.0f", last);
        text_add(out, ": ");
        text_add_printable(out, text);
        text_add(out, "\n");
    }
}

void report_line_coverage(const json_t *coverage, Text *out) {
    const json_t *file;
    if (number_in(coverage, "lines_reached") < number_in(coverage, "lines")) {
        text_add(out, "Never reached\n");
        FOR_EACH_IN (file, coverage, "files")
            add_unreached(file, out);
        text_add(out, "\n");
    }
    text_printf(out, "%16s %16s\n", "lines", "branches");
    FOR_EACH_IN (file, coverage, "files") {
        text_printf(out, "%7s of %5.0f %7s of %5.0f  ", line_share(file).text,
                    number_in(file, "lines"), branch_share(file).text, number_in(file, "branches"));
        text_add_printable(out, string_in(file, "file"));
        text_add(out, "\n");
    }
    text_add(out, "\nreached ");
    add_coverage_shares(coverage, out);
    text_add(out, *string_in(coverage, "revision") ? " at " : "");
    text_add_printable(out, string_in(coverage, "revision"));
    text_add(out, "\n");
}

static double rate(uint64_t reached, uint64_t all) {
    return all ? (double)reached / (double)all : 1;
}

static void add_rates(const CoverageTotals *totals, Text *out) {
    markup_printf(out, " line-rate=\"%.4f\" branch-rate=\"%.4f\" complexity=\"0\"",
                  rate(totals->lines_reached, totals->lines),
                  rate(totals->branches_reached, totals->branches));
}

static void add_class(const CoveredFile *file, const char *root, Text *out) {
    const char *path = path_below(root, file->path);
    markup_printf(out, "<class name=\"%s\" filename=\"%s\"", path, path);
    add_rates(&file->totals, out);
    text_add(out, "><methods/><lines>\n");
    for (size_t number = 1; number < file->end; number++) {
        const CoveredLine *line = &file->lines[number];
        if (!line->is_code)
            continue;
        text_printf(out, "<line number=\"%zu\" hits=\"%llu\" branch=\"%s\"", number,
                    (unsigned long long)line->count, line->branches ? "true" : "false");
        if (line->branches)
            text_printf(out, " condition-coverage=\"%u%% (%u/%u)\"",
                        100 * line->branches_reached / line->branches, line->branches_reached,
                        line->branches);
        text_add(out, "/>\n");
    }
    text_add(out, "</lines></class>\n");
}

void report_cobertura(const char *tracefile, const char *root, double measured_at, Text *out) {
    Lcov lcov = {0};
    lcov_parse(tracefile, &lcov);
    const CoverageTotals *all = &lcov.totals;
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage");
    add_rates(all, out);
    markup_printf(out,
                  " lines-covered=\"%zu\" lines-valid=\"%zu\" branches-covered=\"%zu\" "
                  "branches-valid=\"%zu\" version=\"arbiter\" timestamp=\"%.0f\">\n"
                  "<sources><source>%s</source></sources>\n<packages><package name=\"\"",
                  (size_t)all->lines_reached, (size_t)all->lines, (size_t)all->branches_reached,
                  (size_t)all->branches, measured_at, root);
    add_rates(all, out);
    text_add(out, "><classes>\n");
    for (size_t i = 0; i < lcov.count; i++)
        add_class(&lcov.files[i], root, out);
    text_add(out, "</classes></package></packages>\n</coverage>\n");
    lcov_free(&lcov);
}
