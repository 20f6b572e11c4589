#include "harness/campaign/lcov.h"

#include "harness/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 1 << 24 };

static CoveredLine *line_of(CoveredFile *file, const char *number) {
    const unsigned long index = strtoul(number, NULL, 10) % MOST_LINES;
    file->lines = grow(file->lines, &file->capacity, index + 1, sizeof *file->lines);
    while (file->end <= index)
        file->lines[file->end++] = (CoveredLine){0};
    return &file->lines[index];
}

/* "DA:LINE,COUNT" and "BRDA:LINE,BLOCK,BRANCH,COUNT", where a count of "-" is 0. */
static void read_record(const char *record, CoveredFile *file) {
    const char *comma = strrchr(record, ',');
    const uint64_t count = comma ? strtoull(comma + 1, NULL, 10) : 0;
    if (starts_with(record, "DA:")) {
        CoveredLine *line = line_of(file, record + strlen("DA:"));
        line->is_code = true;
        line->count += count;
    } else if (starts_with(record, "BRDA:")) {
        CoveredLine *line = line_of(file, record + strlen("BRDA:"));
        line->branches++;
        line->branches_reached += count > 0;
    }
}

static void add_line(CoverageTotals *totals, const CoveredLine *line) {
    totals->lines++;
    totals->lines_reached += line->count > 0;
    totals->branches += line->branches;
    totals->branches_reached += line->branches_reached;
}

void lcov_parse(const char *text, Lcov *lcov) {
    char *copy = copy_string(text), *rest;
    for (char *record = strtok_r(copy, "\n", &rest); record; record = strtok_r(NULL, "\n", &rest)) {
        if (starts_with(record, "SF:")) {
            lcov->files = grow(lcov->files, &lcov->capacity, lcov->count + 1, sizeof *lcov->files);
            lcov->files[lcov->count++] = (CoveredFile){.path = copy_string(record + strlen("SF:"))};
        } else if (lcov->count > 0) {
            read_record(record, &lcov->files[lcov->count - 1]);
        }
    }
    free(copy);
    for (size_t i = 0; i < lcov->count; i++) {
        CoveredFile *file = &lcov->files[i];
        for (size_t number = 0; number < file->end; number++) {
            if (file->lines[number].is_code) {
                add_line(&file->totals, &file->lines[number]);
                add_line(&lcov->totals, &file->lines[number]);
            }
        }
    }
}

void lcov_free(Lcov *lcov) {
    for (size_t i = 0; i < lcov->count; i++) {
        free(lcov->files[i].path);
        free(lcov->files[i].lines);
    }
    free(lcov->files);
    *lcov = (Lcov){0};
}

const char *path_below(const char *root, const char *path) {
    const size_t length = strlen(root);
    return length && starts_with(path, root) && path[length] == '/' ? path + length + 1 : path;
}
