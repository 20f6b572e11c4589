/* Deciding which failing cases are worth shrinking. Jobs come here one at a time and in their
 * order, so the findings do not depend on the number of threads. */
#ifndef HARNESS_CHECK_TRIAGE_H
#define HARNESS_CHECK_TRIAGE_H

#include "harness/check/job.h"
#include "harness/explain/cause.h"

/* Failing cases that look alike before shrinking. */
typedef struct {
    char key[CAUSE_ID_SIZE + 24];
    uint64_t seen, next_look;
    size_t finding; /* where the last one led, or SIZE_MAX */
} Group;

typedef struct Base Base;

typedef struct {
    Result *result;
    Severity fail_on;
    bool fail_fast;
    Base *base;                      /* NULL without --base */
    double deadline, usual_deadline; /* as things stand, and before any extension */
    QuestionList *answered_rightly;  /* collects those of the jobs, unless it is NULL */
    Group *groups;
    size_t group_count, group_capacity;
    uint64_t searching, diagnosing; /* in questions */
    Ledger unexplained;             /* its gaps are the failing cases that led to no finding */
    const char *file;               /* the one that the jobs come from now */
    bool file_has_counts, file_was_compared, file_had_count_compared;
    FindingList file_findings;
    uint64_t file_findings_dropped;
    bool has_hung;
} Triage;

/* Takes the job's outcome and empties it. `session` is the calling thread's. */
void triage_job(Triage *triage, Session *session, Job *job);

/* Whether the run has a finding that fails it. */
bool triage_has_failed(const Triage *triage);

/* Whether it has, and was told to stop at the first. */
bool triage_has_enough(const Triage *triage);

/* Moves what is left into the result and the ledger. */
void triage_finish(Triage *triage, Ledger *ledger);

#endif
