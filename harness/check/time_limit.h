/* When a run ends. One that was given no limit goes on past its usual seconds until it has met
 * every rule situation or, with a fast subject, covered the geometry. It is not charged for waiting
 * on hangs. A library that is asked about keys or PGN often has several faults, and explaining the
 * first must not use up the time for finding the others. Any thread may call these. */
#ifndef HARNESS_CHECK_TIME_LIMIT_H
#define HARNESS_CHECK_TIME_LIMIT_H

#include "harness/check/job.h"

#include <stdatomic.h>

enum { DEFAULT_SECONDS = 10, MOST_DEFAULT_SECONDS = 300, MOST_GEOMETRY_SECONDS = 60 };
enum { LEAST_LIBRARY_CASES = 1000, MOST_LIBRARY_SECONDS = 60 };

typedef struct {
    double usual, latest; /* on the clock of seconds_now; 0 is never */
    bool can_meet_all;    /* false for games from the start only, or a search that shows little */
    unsigned jobs;
    atomic_ullong milliseconds_lost;
    atomic_bool has_failed; /* there is a new finding, so the verdict is known */
    atomic_bool is_met[SITUATION_COUNT];
    atomic_int unmet;
    atomic_int cases_due; /* even after a finding */
    bool has_geometry;
    atomic_bool is_fast;        /* enough to cover the geometry */
    atomic_ullong rook_entries; /* the last table's, so far */
} TimeLimit;

/* `session` is NULL for a run that does not generate its cases. */
void time_limit_start(TimeLimit *limit, const CheckOptions *options, const Session *session);

/* As things stand. */
double time_limit_deadline(TimeLimit *limit);

/* After a job, before triage. */
void time_limit_note(TimeLimit *limit, const Worker *worker, const Job *job, double seconds_lost);

/* Adds the situations that were not reached, and what follows from that for the verdict. */
void time_limit_report(TimeLimit *limit, const CheckOptions *options, Result *result);

#endif
