/* Cases that put every entry of a move generator's tables to use, many entries to a position. An
 * entry counts only in a position whose legal moves would differ if the entry were wrong. */
#ifndef HARNESS_CASES_GENERATE_GEOMETRY_H
#define HARNESS_CASES_GENERATE_GEOMETRY_H

#include "harness/rules/case.h"

/* In the order in which they are covered, the smallest first. */
typedef enum {
    TABLE_RIGHTS,
    TABLE_STEPS,
    TABLE_BISHOPS,
    TABLE_CHECKS,
    TABLE_PINS,
    TABLE_ROOKS,
    TABLE_COUNT
} GeometryTable;

/* What one case adds to those before it. */
typedef struct {
    GeometryTable table;
    unsigned entries;
    size_t first_ply; /* the moves must be compared from here to the end of the case */
} GeometryShare;

typedef struct Geometry Geometry;

/* Without `plays_moves`, TABLE_RIGHTS is left out. The caller frees the result. */
Geometry *geometry_new(uint64_t seed, bool plays_moves);
void geometry_free(Geometry *geometry);

/* The next case, which is ordinary standard chess; false once every table is covered. */
bool geometry_next(Geometry *geometry, Case *test_case, GeometryShare *share);

/* "rook-occupancies", and what that means for people. */
const char *geometry_name(GeometryTable table);
const char *geometry_title(GeometryTable table);

uint64_t geometry_entry_count(GeometryTable table);

#endif
