/* A commit is bad if the finding's witness fails on it, good if that replays clean, and skipped if
 * it does not build or answer. A night that found nothing proves little, so both ends are tested.
 */
#include "harness/campaign/bisect.h"

#include "harness/campaign/database.h"
#include "harness/campaign/revision.h"
#include "harness/campaign/witness.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"
#include "harness/support/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const marks[] = {
    [REPLAY_CLEAN] = "good", [REPLAY_FAILS] = "bad", [REPLAY_UNANSWERED] = "skip"};

typedef struct {
    const Bisection *bisection;
    const Clone *clone;
    json_int_t tested, skipped;
} Search;

/* Another crash on the same input says nothing about this one. */
static bool is_another_crash(const json_t *finding, const json_t *now) {
    const char *id = text_of(finding, "id"), *other = text_of(now, "id");
    const size_t cause = strlen("crash.") + strcspn(id + strlen("crash."), ".");
    return starts_with(id, "crash.") && starts_with(other, "crash.") &&
           strncmp(id, other, cause) != 0;
}

static Replay replay_on_build(const Search *search, Text *problem) {
    const Clone *clone = search->clone;
    const json_t *finding = search->bisection->finding;
    SubjectSpec spec = search->bisection->spec;
    char *target =
        clone->record ? copy_string(clone->compiled) : clone_relocate(clone, spec.target);
    char *program = clone->record ? format_string("%s/replay", clone->compiled) : NULL;
    spec.kind = clone->record ? SUBJECT_COMPILED : spec.kind;
    spec.target = target;
    bool bad_usage;
    Subject *subject =
        json_object_get(finding, "input") ? NULL : subject_open(&spec, problem, &bad_usage);
    Session *session = subject ? session_open(subject) : NULL;
    json_t *now;
    Replay outcome = witness_replay(session, &(Replayer){program, clone->scratch}, finding, &now);
    if (outcome == REPLAY_FAILS && is_another_crash(finding, now)) {
        text_printf(problem, "it fails with %s instead", text_of(now, "id"));
        outcome = REPLAY_UNANSWERED;
    }
    json_decref(now);
    if (session)
        session_close(session);
    free(program);
    free(target);
    return outcome;
}

static Replay test_commit(Search *search, const char *commit) {
    Text problem = {0}, line = {0};
    const Replay outcome = clone_build(search->clone, commit, &problem)
                               ? replay_on_build(search, &problem)
                               : REPLAY_UNANSWERED;
    char *title = git_output(search->clone->tree, "show -s --format='%%h %%s' %s", commit);
    text_add_printable(&line, title ? title : commit);
    if (outcome == REPLAY_UNANSWERED) {
        text_add(&line, "\n     ");
        text_add_printable(&line, problem.length ? problem.data : "it gave no answer");
    }
    if (!interrupted())
        fprintf(stderr, "%-4s %s\n", marks[outcome], text_string(&line));
    search->tested++;
    search->skipped += outcome == REPLAY_UNANSWERED;
    free(title);
    text_free(&line);
    text_free(&problem);
    return outcome;
}

/* The commit that a revision names, less any "-dirty"; NULL if none. The caller frees it. */
static char *commit_named(const Search *search, const char *revision) {
    const char *dirty = strstr(revision, "-dirty");
    Text word = {0};
    command_add(&word, "%.*s^{commit}",
                (int)(dirty ? (size_t)(dirty - revision) : strlen(revision)), revision);
    char *commit = *revision && *revision != '-'
                       ? git_output(search->clone->repository, "rev-parse -q --verify%s", word.data)
                       : NULL;
    text_free(&word);
    return commit;
}

/* Takes over `commit`, which may be NULL, and gives it back if it has that outcome. */
static char *keep_if(Search *search, char *commit, Replay outcome) {
    if (commit && !interrupted() && test_commit(search, commit) == outcome)
        return commit;
    free(commit);
    return NULL;
}

static const char *revision_at(const Search *search, const char *event) {
    return text_of(json_object_get(search->bisection->finding, event), "revision");
}

/* A run on uncommitted changes names the commit before them, so later ones are tried too. */
static char *find_bad(Search *search) {
    const char *given = search->bisection->bad;
    const char *const revisions[] = {given ? given : revision_at(search, "first_bad"),
                                     revision_at(search, "last_seen"), "HEAD"};
    char *bad = NULL;
    for (size_t i = 0; i < (given ? 1 : COUNT_OF(revisions)) && !bad; i++)
        if (i == 0 || strcmp(revisions[i], revisions[i - 1]) != 0)
            bad = keep_if(search, commit_named(search, revisions[i]), REPLAY_FAILS);
    if (!bad && !interrupted())
        complain("no commit was found that shows the finding: it was first seen at %s; commit the "
                 "change that brought it, or name a commit with --bad",
                 revision_at(search, "first_bad"));
    return bad;
}

/* Goes back in doubling steps, as far as the first commit. Moves `*bad` back on the way. */
static char *search_back(Search *search, char **bad) {
    const char *tree = search->clone->tree;
    char *counted = git_output(tree, "rev-list --first-parent --count %s", *bad);
    char *start = copy_string(*bad), *good = NULL;
    const long oldest = counted ? strtol(counted, NULL, 10) - 1 : 0;
    for (long back = 0; back < oldest && !good && !interrupted();) {
        back = back * 2 + 1 < oldest ? back * 2 + 1 : oldest;
        char *commit = git_output(tree, "rev-parse %s~%ld", start, back);
        const Replay outcome = commit ? test_commit(search, commit) : REPLAY_UNANSWERED;
        free(outcome == REPLAY_FAILS ? *bad : outcome == REPLAY_CLEAN ? NULL : commit);
        *bad = outcome == REPLAY_FAILS ? commit : *bad;
        good = outcome == REPLAY_CLEAN ? commit : NULL;
    }
    free(start);
    free(counted);
    return good;
}

static char *find_good(Search *search, char **bad) {
    const char *given = search->bisection->good;
    char *good = commit_named(search, given ? given : revision_at(search, "last_clean"));
    char *is_older = good ? git_output(search->clone->tree, "merge-base %s %s", good, *bad) : NULL;
    free(good);
    good = keep_if(search, is_older, REPLAY_CLEAN);
    good = good || given ? good : search_back(search, bad);
    if (!good && !interrupted())
        complain(given ? "--good does not name an earlier commit that builds and is free of the "
                         "finding"
                       : "every commit that was tried shows the finding or does not build; if the "
                         "clone is shallow, run 'git fetch --unshallow'");
    return good;
}

/* The commits that may still be the first bad one. */
static json_t *candidates(const Search *search) {
    char *log = git_output(search->clone->tree, "log --format='%%H %%s' refs/bisect/bad --not "
                                                "--glob='refs/bisect/good-*'");
    json_t *commits = json_array();
    char *rest;
    for (char *line = log ? strtok_r(log, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        const size_t length = strcspn(line, " ");
        json_array_append_new(commits, json_pack("{ss% so}", "commit", line, length, "title",
                                                 json_printable(line + length + !!line[length])));
    }
    free(log);
    return commits;
}

/* git fails when only skipped commits are left. */
static json_t *narrow(Search *search, const char *good, const char *bad) {
    const char *tree = search->clone->tree;
    char *said = git_output(tree, "bisect start --no-checkout %s %s", bad, good);
    for (;;) {
        json_t *commits = candidates(search);
        const bool done = !said || json_array_size(commits) <= 1 || interrupted();
        free(said);
        char *next = done ? NULL : git_output(tree, "rev-parse BISECT_HEAD");
        if (!next)
            return commits;
        json_decref(commits);
        said = git_output(tree, "bisect %s %s", marks[test_commit(search, next)], next);
        free(next);
    }
}

json_t *bisect_run(Bisection *bisection) {
    Search search = {bisection, &bisection->clone, 0, 0};
    char *bad = clone_open(&bisection->clone) ? find_bad(&search) : NULL;
    char *good = bad ? find_good(&search, &bad) : NULL;
    json_t *commits = good ? narrow(&search, good, bad) : NULL, *result = NULL;
    if (interrupted())
        complain("interrupted");
    else if (json_array_size(commits) > 0)
        result = json_pack("{sO sI sI}", "commits", commits, "tested", search.tested, "skipped",
                           search.skipped);
    else if (commits)
        complain("git bisect found no commit between %s and %s", good, bad);
    json_decref(commits);
    free(good);
    free(bad);
    clone_close(&bisection->clone);
    return result;
}
