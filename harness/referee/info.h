/* One `info` line of a search, taken apart. */
#ifndef HARNESS_REFEREE_INFO_H
#define HARNESS_REFEREE_INFO_H

#include <stdbool.h>
#include <stddef.h>

/* It points into the line. A number that is not given is -1. */
typedef struct {
    long long depth, nodes, multipv;
    bool has_score, is_mate, is_bound;
    long long score;      /* in centipawns, or moves to mate */
    const char *pv;       /* NULL if there is none */
    size_t pv_length;     /* in moves */
    const char *currmove; /* NULL if there is none */
    const char *flaw;     /* why the line is not well formed, or NULL */
    const char *field;    /* the field that has the flaw */
} Info;

Info info_read(const char *line);

#endif
