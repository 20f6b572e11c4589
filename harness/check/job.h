/* One case, or one remark about a file, on its way from the feed through a worker to triage. */
#ifndef HARNESS_CHECK_JOB_H
#define HARNESS_CHECK_JOB_H

#include "harness/cases/generate/generator.h"
#include "harness/cases/generate/geometry.h"
#include "harness/check/check.h"
#include "harness/judge/examine.h"

typedef enum {
    JOB_TO_GENERATE, /* the worker makes the case from `index` */
    JOB_GENERATED,
    JOB_CORPUS,
    JOB_DEEP, /* from the corpus, to be counted as deep as it is there */
    JOB_GEOMETRY,
    JOB_FILE,
    JOB_SWEEP,
    JOB_STRETCH, /* many steps of a sweep */
    JOB_SINGLE,
    JOB_REMARK /* nothing to ask: only the outcome is filled in */
} JobKind;

/* Reused from case to case. */
typedef struct {
    JobKind kind;
    uint64_t index;
    Generated generated;     /* the case, whatever its origin */
    GeometryShare share;     /* JOB_GEOMETRY */
    uint64_t step, end_step; /* of a sweep; only JOB_STRETCH has an end */
    bool is_game;
    unsigned lawful_wins; /* bits by LawfulWin */
    const char *file;
    uint64_t line_number, game_number;
    size_t count_count;
    PublishedCount counts[MAX_PUBLISHED_COUNTS];

    FailingCaseList failing;
    FindingList file_findings;
    char *error, *warning, *inconclusive_reason;
    uint64_t questions;
    bool was_compared, had_count_compared;
    QuestionList answered_rightly;
    uint64_t cases; /* more than one in a JOB_STRETCH */
    bool is_whole;  /* of a sweep: every question about them was answered */
} Job;

/* What does not depend on the order of jobs is summed up by each worker. */
typedef struct {
    const CheckOptions *options;
    const Generator *generator;
    Session *session;
    struct ScreenProcess *screen; /* NULL until the first JOB_STRETCH */
    struct Flight *flight;        /* NULL until the first jobs fly */
    bool needs_single_questions;  /* its engine failed in flight, and not alone */
    uint64_t max_nodes;
    double deadline; /* 0 is none */
    bool was_cut_short;
    uint64_t cases, games, cases_skipped;
    uint64_t moves_read;  /* and found legal, in games that were not walked */
    unsigned lawful_wins; /* of the games in files */
    uint64_t counts_matched, counts_skipped, counts_unanswered;
    uint64_t hits[MAX_CELLS];
    uint64_t entries_right[TABLE_COUNT]; /* of the geometry */
} Worker;

/* Whether the user chose the case, so that all is asked about it and nothing deeper than asked. */
static inline bool job_is_supplied(const Job *job) {
    return job->kind == JOB_FILE || job->kind == JOB_SWEEP || job->kind == JOB_SINGLE;
}

/* Of a sweep, only a sample gets every kind of question and counts toward rule coverage. */
static inline bool job_is_outside_sample(const Job *job) {
    /* A prime, so that the sample does not keep step with the 64 squares. */
    enum { FIRST_SAMPLED = 256, SAMPLED_EVERY = 61 };
    return job->kind == JOB_SWEEP && job->index >= FIRST_SAMPLED && job->index % SAMPLED_EVERY != 0;
}

bool record_is_a_case(const Record *record);

/* Copies what it needs. A record that is no case gives a JOB_REMARK. */
void job_from_record(Job *job, JobKind kind, const char *file, const Record *record);

void job_free(Job *job);

void work_on(Worker *worker, Job *job);

/* Holds the reference to the job's published counts, and the subject to the reference. */
void check_counts(Worker *worker, Job *job, QuestionPlan *plan);

/* What was seen in time may be narrowed and shrunk for so long after it. */
enum { GRACE_SECONDS = 15 };

bool is_past_deadline(double deadline);

/* A finding that blames the job's file. `what` tells it from others on the same case. */
Finding *add_file_finding(Job *job, FindingKind kind, const char *cause, const char *what);

#endif
