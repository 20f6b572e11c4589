/* The part of `arbiter check` that is about the user's own code: building it and its base, the
 * store to replay, and the suspects. */
#ifndef HARNESS_CLI_CHECK_PROJECT_H
#define HARNESS_CLI_CHECK_PROJECT_H

#include "harness/check/check.h"

/* Starts as {0}. */
typedef struct {
    const char *base, *base_revision, *store;
    uint64_t slowdown;
    bool has_slowdown, no_suspects;
    char *built_base; /* the target of the base that was built from `base_revision` */
    StringList notes;
} ProjectOptions;

/* Rows of an Option table. */
// clang-format off
#define PROJECT_OPTIONS(chosen)                                                                    \
    {"base", "OLD", "an older build of the subject: only what is worse than there fails",          \
     .text = &(chosen).base},                                                                      \
    {"base-revision", "R", "the same, built from this git revision as arbiter.ini says",           \
     .text = &(chosen).base_revision},                                                             \
    {"slowdown", "PERCENT", "how much more time than the base it may take (25; 0 is no limit)",    \
     .number = &(chosen).slowdown, .most = 100000, .given = &(chosen).has_slowdown},               \
    {"replay", "STORE", "also ask the corpus and the findings of this campaign",                   \
     .text = &(chosen).store},                                                                     \
    {"no-suspects", NULL, "with --compiled: do not look for suspect lines",                        \
     .flag = &(chosen).no_suspects}
// clang-format on

/* Builds, and fills in `check`'s base and stored cases. False after a complaint. */
bool check_project_prepare(ProjectOptions *project, CheckOptions *check);

/* Adds the suspects, and the notes of the preparation. */
void check_project_finish(const ProjectOptions *project, const CheckOptions *check, Result *result);

void check_project_free(ProjectOptions *project, CheckOptions *check);

#endif
