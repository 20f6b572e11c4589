/* One run of `check`: cases from files, generators or a sweep, put to a subject on many threads. */
#ifndef HARNESS_CHECK_CHECK_H
#define HARNESS_CHECK_CHECK_H

#include "harness/cases/generate/sweep.h"
#include "harness/cases/source.h"
#include "harness/check/progress.h"

enum {
    DEFAULT_MAX_NODES = 10000000,
    DEFAULT_MAX_NODES_THIRD_PARTY = 1000000,
    DEFAULT_MAX_NODES_BY_LISTS = 2000, /* for a subject that has no perft of its own */
    DEFAULT_MAILBOX_NODES = 100000
};

typedef struct {
    unsigned topics;   /* bits by Topic */
    unsigned statuses; /* bits by Status */
    bool chess960, coverage, search;
} Requirements;

/* An older build of the subject, of the same kind. */
typedef struct {
    const char *target; /* NULL if there is none */
    uint64_t slowdown;  /* how many per cent more time the subject may take; 0 is no limit */
    bool is_optional;   /* the run goes on without it if it does not start */
    bool is_reversed;   /* the two have changed places, and only the differences are wanted */
} BaseOptions;

typedef enum { SEARCH_TOO, SEARCH_SKIPPED, SEARCH_ONLY } SearchChoice;

typedef struct {
    const char *path;
    uint64_t build;     /* a hash of the subject's files */
    uint64_t positions; /* that earlier runs compared */
} Resume;

/* With no files, sweep or single question, the built-in corpus and generated cases are run. */
typedef struct {
    SubjectSpec subject;
    char **files;
    size_t file_count;
    SourceOptions reading;
    Sweep *sweep;
    Resume *resume;         /* of the sweep, or NULL */
    const Question *single; /* ASK_COUNT stands for the moves and the count; see `depth` */
    QuestionList before;    /* are put before the single question */
    uint64_t repeat;        /* how often that is put at most; 0 is once */
    uint64_t seed;
    double seconds;                    /* 0 is no limit */
    uint64_t cases;                    /* 0 is no limit */
    uint64_t longest_game;             /* 0 is the default */
    uint64_t max_nodes, mailbox_nodes; /* 0 is no limit */
    const char *conversation;          /* for the referee, in place of its own; with SEARCH_ONLY */
    Requirements required;
    const char *baseline;
    BaseOptions base;
    QuestionList stored; /* asked after the other cases */
    const char *command; /* repeats the run */
    unsigned jobs;
    unsigned depth; /* for cases without published counts; 0 chooses */
    SearchChoice search;
    Severity fail_on;
    ProgressStyle progress;
    bool legality_only; /* games are read, and not walked beside the mailbox */
    bool ask_all;       /* of the single case */
    bool has_no_limit;  /* the user gave none, so `seconds` are only the usual ones */
    bool has_max_nodes;
    bool fail_fast;
    bool remembers; /* the result may become a baseline */
} CheckOptions;

/* Always gives a result, which the caller frees. */
void check_run(const CheckOptions *options, Result *result);

#endif
