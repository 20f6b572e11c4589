#include "harness/check/base.h"

#include "harness/check/slowdown.h"
#include "harness/findings/intermittent.h"
#include "harness/findings/replay.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct Base {
    const CheckOptions *options;
    Session *session;
    Response response;
    Triage triage; /* of the failing cases that both builds have */
    Result shared;
    Sweep sweep; /* as it was before the run */
};

static SubjectSpec spec_of_base(const CheckOptions *options) {
    SubjectSpec spec = options->subject;
    spec.target = options->base.target;
    spec.transcript = NULL;
    return spec;
}

/* A base that we built may be too old to start, and then the subject has to be right by itself. */
Base *base_open(const CheckOptions *options, Result *result) {
    if (!options->base.target)
        return NULL;
    const SubjectSpec spec = spec_of_base(options);
    Text problem = {0};
    bool bad_usage;
    text_add(&problem, "the base ");
    Subject *subject = subject_open(&spec, &problem, &bad_usage);
    if (!subject && options->base.is_optional)
        string_list_printf(&result->notes, "every finding counts, and speed was not compared: %s",
                           problem.data);
    else if (!subject && bad_usage)
        remark_add(&result->errors, NULL, 0, problem.data);
    else if (!subject)
        string_list_add(&result->inconclusive_reasons, problem.data);
    text_free(&problem);
    if (!subject)
        return NULL;
    Base *base = allocate(1, sizeof *base);
    base->options = options;
    if (options->sweep)
        base->sweep = *options->sweep;
    base->session = session_open(subject);
    base->triage.result = &base->shared;
    return base;
}

static uint64_t error_of(const Mismatch *total) {
    const uint64_t expected = strtoull(total->expected, NULL, 10);
    const uint64_t actual = strtoull(total->actual, NULL, 10);
    return expected > actual ? expected - actual : actual - expected;
}

/* It is not enough that the base is wrong in the same position: it must be wrong about the same
 * move or field, or miscount by as much. Otherwise an old fault would cover its own growth. */
static bool shares(void *context, const Question *question, const Mismatch *mismatch) {
    Base *base = context;
    Question afresh = *question;
    afresh.continues = false;
    if (!subject_can_start(base->session->subject, &question->test_case))
        return false;
    const Judgement *judgement = ask(base->session, &afresh, &base->response);
    if (judgement->count == 0)
        return false;
    const MismatchKind first = judgement->mismatches[0].kind;
    base->session->hurried |= first == MISMATCH_HUNG;
    if (mismatch_is_failure(first) || first == MISMATCH_REFUSED_CASE)
        return true;
    const Mismatch *same = same_mismatch(judgement, mismatch);
    return same && (!mismatch_is_total(same->kind) || error_of(same) >= error_of(mismatch));
}

void base_take_shared(Base *base, Triage *triage, Session *session, Job *job) {
    Job shared = {.file = job->file,
                  .line_number = job->line_number,
                  .game_number = job->game_number,
                  .questions = job->questions};
    FailingCaseList *own = &job->failing, *both = &shared.failing;
    size_t kept = 0;
    for (size_t i = 0; i < own->count; i++) {
        const FailingCase failing = own->items[i];
        if (!shares(base, &failing.question, &failing.mismatch)) {
            own->items[kept++] = failing;
            continue;
        }
        both->items = grow(both->items, &both->capacity, both->count + 1, sizeof *both->items);
        both->items[both->count++] = failing;
    }
    own->count = kept;
    session->excuse = (Excuse){0};
    base->triage.deadline = triage->deadline;
    base->triage.usual_deadline = triage->usual_deadline;
    if (!base->options->base.is_reversed)
        triage_job(&base->triage, session, &shared);
    triage->has_hung |= base->triage.has_hung || base->session->hurried;
    session->excuse = (Excuse){shares, base};
    job_free(&shared);
}

static bool can_be_read_again(const CheckOptions *options) {
    struct stat status;
    for (size_t i = 0; i < options->file_count; i++)
        if (stat(options->files[i], &status) != 0 ||
            !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
            return false;
    return true;
}

/* With the roles swapped, the findings are what the subject has fixed. */
static void run_reversed(Base *base, Result *reversed) {
    const CheckOptions *options = base->options;
    CheckOptions swapped = *options;
    swapped.subject = spec_of_base(options);
    swapped.base.target = options->subject.target ? options->subject.target : "bitboard";
    swapped.base.is_reversed = true;
    swapped.baseline = NULL;
    swapped.remembers = false;
    swapped.progress = PROGRESS_NONE;
    swapped.fail_fast = false;
    swapped.sweep = options->sweep ? &base->sweep : NULL;
    check_run(&swapped, reversed);
}

static Replay replay_on(const Session *session, const Finding *finding) {
    Finding now;
    const Replay replay = session_replay(session, finding, &now);
    if (replay == REPLAY_FAILS)
        finding_free(&now);
    return replay;
}

/* What needs earlier questions, or luck, cannot be put to the base as one case. It is known if the
 * base shows it on the same witness, or in a run of its own. */
static bool is_known_after_all(const Base *base, const Finding *finding, const Result *reversed) {
    const bool has_history = finding_is_intermittent(finding);
    const bool has_witness =
        finding->reproduce && replay_on(base->session, finding) != REPLAY_UNANSWERED;
    if (has_history && replay_on(base->session, finding) == REPLAY_FAILS)
        return true;
    return (!has_witness || has_history) && finding_list_find(&reversed->findings, finding->id);
}

static void add_known(Base *base, const Result *reversed, Result *result) {
    for (size_t i = 0; i < result->findings.count; i++) {
        Finding *finding = &result->findings.items[i];
        finding->known |=
            finding->blame == BLAME_SUBJECT && is_known_after_all(base, finding, reversed);
    }
    FindingList *shared = &base->shared.findings;
    for (size_t i = 0; i < shared->count; i++) {
        Finding *finding = &shared->items[i];
        const Finding *grown = finding_list_find(&result->findings, finding->id);
        if (grown && !grown->known)
            string_list_printf(&result->notes, "%s has grown: the base has it in other cases",
                               finding->id);
        finding->known = true;
        if (grown)
            finding_free(finding);
        else
            finding_list_add(&result->findings, finding);
    }
    shared->count = 0;
}

static void add_fixed(Result *reversed, Result *result) {
    for (size_t i = 0; i < reversed->findings.count; i++) {
        Finding *finding = &reversed->findings.items[i];
        if (finding->blame == BLAME_SUBJECT && !finding->known &&
            !finding_list_find(&result->findings, finding->id) &&
            !finding_list_find(&result->fixed, finding->id))
            finding_list_add(&result->fixed, finding);
        else
            finding_free(finding);
    }
    reversed->findings.count = 0;
}

static void compare(Base *base, Result *result) {
    const CheckOptions *options = base->options;
    Result reversed = {0};
    string_list_printf(&result->notes, "only what is worse than in the base, %s, fails",
                       options->base.target);
    if (!can_be_read_again(options))
        string_list_add(&result->notes, "a pipe cannot be read twice, so fixes are not listed");
    else if (!interrupted())
        run_reversed(base, &reversed);
    add_known(base, &reversed, result);
    add_fixed(&reversed, result);
    result_free(&reversed);
    const SubjectSpec spec = spec_of_base(options);
    if (options->base.slowdown && !interrupted())
        slowdown_check(&options->subject, &spec, (unsigned)options->base.slowdown, result);
    if (interrupted() && result->inconclusive_reasons.count == 0)
        string_list_add(&result->inconclusive_reasons, "the run was interrupted");
}

void base_finish(Base *base, Result *result) {
    if (!base)
        return;
    triage_finish(&base->triage, base->session->ledger);
    if (!base->options->base.is_reversed)
        compare(base, result);
    result_free(&base->shared);
    session_close(base->session);
    free(base);
}
