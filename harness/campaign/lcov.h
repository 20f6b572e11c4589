/* Line and branch coverage in LCOV's tracefile format. */
#ifndef HARNESS_CAMPAIGN_LCOV_H
#define HARNESS_CAMPAIGN_LCOV_H

#include "harness/support/text.h"

#include <stdint.h>

typedef struct {
    bool is_code;
    uint64_t count; /* how often it ran */
    unsigned branches, branches_reached;
} CoveredLine;

typedef struct {
    uint64_t lines, lines_reached, branches, branches_reached;
} CoverageTotals;

typedef struct {
    char *path;
    CoveredLine *lines; /* by line number */
    size_t end, capacity;
    CoverageTotals totals;
} CoveredFile;

/* Starts as {0}, and owns all that it holds. */
typedef struct {
    CoveredFile *files;
    size_t count, capacity;
    CoverageTotals totals;
} Lcov;

void lcov_parse(const char *text, Lcov *lcov);
void lcov_free(Lcov *lcov);

/* `path` without the folder `root`, if it lies in that. Points into `path`. */
const char *path_below(const char *root, const char *path);

#endif
