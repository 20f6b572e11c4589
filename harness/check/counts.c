/* Published counts: the reference against the file, and the subject against the reference. */
#include "harness/check/job.h"

#include "harness/support/memory.h"

#include <arbiter/perft.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    CORPUS_MAILBOX_NODES = 3000,
    ALL_PATHS_NODES = 300000,
    THREADED_NODES = 3000000,        /* at the depth before */
    SECOND_OPINION_NODES = 30000000, /* the most that the mailbox is asked to confirm */
    IMPLAUSIBLE_GROWTH = 300         /* more than the moves of any ordinary position */
};

/* Our totals, found depth by depth, so that a small count at a huge depth cannot trap the run. */
typedef struct {
    Worker *worker;
    arb_state state;
    unsigned depth;
    uint64_t nodes[ARB_PERFT_MAX_DEPTH + 1];
} Ladder;

static bool is_over(uint64_t nodes, uint64_t limit) {
    return limit > 0 && nodes > limit;
}

static bool is_cancelled(void *worker) {
    return is_past_deadline(((const Worker *)worker)->deadline);
}

static bool count_on(Worker *worker, const arb_state *state, unsigned depth, bool is_large,
                     uint64_t *nodes) {
    if (!is_large) {
        *nodes = arb_count(state, depth);
        return true;
    }
    const arb_perft_options options = {
        .threads = worker->options->jobs, .cancelled = is_cancelled, .context = worker};
    arb_perft_result result;
    const bool counted = arb_perft(state, depth, &options, &result, NULL);
    worker->was_cut_short |= !counted;
    *nodes = counted ? result.nodes : 0;
    return counted;
}

static bool climb(Ladder *ladder, unsigned depth, uint64_t limit) {
    for (; ladder->depth < depth; ladder->depth++) {
        const uint64_t below = ladder->nodes[ladder->depth];
        if (ladder->depth == ARB_PERFT_MAX_DEPTH || is_over(below, limit) ||
            !count_on(ladder->worker, &ladder->state, ladder->depth + 1, below > THREADED_NODES,
                      &ladder->nodes[ladder->depth + 1]))
            return false;
    }
    return true;
}

static const arb_backend *plainest_path(void) {
    const arb_backend *portable = arb_backend_named("portable");
    return portable ? portable : arb_bitboard();
}

static void blame_file(Job *job, const PublishedCount *count, uint64_t nodes, bool mailbox_agrees) {
    char *what = format_string("%u %" PRIu64, count->depth, count->nodes);
    Finding *finding = add_file_finding(job, KIND_COUNT, "wrong-count", what);
    free(what);
    finding->topic = ASK_COUNT;
    finding->depth = count->depth;
    finding->line_number = count->line_number;
    finding->expected = format_string("%" PRIu64, nodes);
    finding->actual = format_string("%" PRIu64, count->nodes);
    finding->summary =
        format_string("the file gives %" PRIu64 " at depth %u, but %s count %" PRIu64, count->nodes,
                      count->depth, mailbox_agrees ? "both backends" : "two bitboard paths", nodes);
    finding->detail = copy_string(
        mailbox_agrees ? "the backends share no rule code, so the file is the suspect"
                       : "the file is the suspect; the count is too large for the mailbox");
}

/* We differ from the file, and another backend decides whose fault that is. */
static void settle_dispute(Ladder *ladder, Job *job, const PublishedCount *count,
                           QuestionPlan *plan) {
    Session *session = ladder->worker->session;
    const uint64_t nodes = ladder->nodes[count->depth];
    const bool asks_mailbox =
        nodes <= SECOND_OPINION_NODES || ladder->state.backend == arb_mailbox();
    const arb_backend *second = ladder->state.backend == arb_mailbox() ? arb_bitboard()
                                : asks_mailbox                         ? arb_mailbox()
                                                                       : plainest_path();
    const Case *test_case = &job->generated.test_case;
    arb_state state;
    uint64_t second_count;
    case_state_at(test_case, test_case->length, second, &state);
    if (!count_on(ladder->worker, &state, count->depth, nodes > THREADED_NODES, &second_count))
        return;
    if (second_count == nodes) {
        blame_file(job, count, nodes, asks_mailbox);
    } else if (!session->subject->backend) {
        job->inconclusive_reason = format_string(
            "%s:%" PRIu64
            ": our two backends disagree; 'arbiter check' without a subject shows where",
            job->file, count->line_number);
    } else {
        Session with_second = *session;
        with_second.reference = second;
        examine_count(&with_second, test_case, count->depth, second_count, plan, &job->failing);
    }
}

static bool other_paths_agree(Worker *worker, Job *job, unsigned depth, uint64_t nodes,
                              QuestionPlan *plan) {
    const Subject *subject = worker->session->subject;
    bool agree = true;
    for (Subject *const *path = subject->paths; agree && path && *path; path++) {
        const Session on_path = session_on(worker->session, *path);
        agree =
            (*path)->backend == subject->backend ||
            examine_count(&on_path, &job->generated.test_case, depth, nodes, plan, &job->failing);
    }
    return agree;
}

/* False once something is wrong, since deeper counts would only say so again. */
static bool check_count(Ladder *ladder, Job *job, const PublishedCount *count, QuestionPlan *plan) {
    Worker *worker = ladder->worker;
    Session *session = worker->session;
    const Case *test_case = &job->generated.test_case;
    const uint64_t nodes = ladder->nodes[count->depth];
    if (nodes != count->nodes) {
        settle_dispute(ladder, job, count, plan);
        return false;
    }
    bool agrees = true;
    if (count->depth == 0) {
        /* one node by definition */
    } else if (session->subject->backend) {
        ledger_add(session->ledger, ASK_COUNT, END_COMPARED, 1);
        agrees =
            nodes > ALL_PATHS_NODES || other_paths_agree(worker, job, count->depth, nodes, plan);
    } else {
        const Case set_up = {.start = case_end(test_case)};
        agrees = examine_count(session, session->subject->plays_moves ? test_case : &set_up,
                               count->depth, nodes, plan, &job->failing);
        for (unsigned ply = 0;
             agrees && subject_answers(session->subject, ASK_COUNT) && ply < count->depth; ply++)
            session->ledger->positions += ladder->nodes[ply];
        worker->counts_unanswered += !agrees && job->failing.count == 0;
    }
    worker->counts_matched += agrees;
    return agrees;
}

/* A count above the limit is skipped, unless it cannot be right and ours is cheap to have. */
static bool is_skipped(const Ladder *ladder, const PublishedCount *count, uint64_t limit) {
    const uint64_t below = ladder->nodes[ladder->depth];
    const bool is_implausible = count->depth <= ladder->depth
                                    ? count->nodes != ladder->nodes[count->depth]
                                    : count->depth == ladder->depth + 1 &&
                                          below <= THREADED_NODES &&
                                          count->nodes / IMPLAUSIBLE_GROWTH > below;
    return is_over(count->nodes, limit) && !is_implausible;
}

void check_counts(Worker *worker, Job *job, QuestionPlan *plan) {
    Session *session = worker->session;
    const Case *test_case = &job->generated.test_case;
    const arb_backend *const ours = session->subject->backend;
    Ladder ladder = {.worker = worker, .nodes = {1}};
    case_state_at(test_case, test_case->length, ours ? ours : arb_bitboard(), &ladder.state);
    if (ours) { /* first, because it names the very move, where a total cannot */
        const uint64_t asked = worker->options->mailbox_nodes;
        const uint64_t limit = job->kind == JOB_CORPUS && asked == DEFAULT_MAILBOX_NODES
                                   ? CORPUS_MAILBOX_NODES
                                   : asked;
        plan->depth = 1;
        for (size_t i = 0; i < job->count_count; i++)
            while (plan->depth < job->counts[i].depth && climb(&ladder, plan->depth + 1, limit) &&
                   !is_over(ladder.nodes[plan->depth + 1], limit) &&
                   !is_over(ladder.nodes[plan->depth + 1], worker->max_nodes))
                plan->depth++;
        examine(session, test_case, plan, &job->failing);
    }
    bool skips = false; /* a deeper count takes at least the work of one before it */
    for (size_t i = 0; i < job->count_count && job->failing.count == 0; i++) {
        const PublishedCount *count = &job->counts[i];
        skips = skips || is_skipped(&ladder, count, worker->max_nodes);
        if (skips) {
            worker->counts_skipped++;
        } else if (!climb(&ladder, count->depth, worker->max_nodes)) {
            if (!worker->was_cut_short)
                job->inconclusive_reason = format_string(
                    "%s:%" PRIu64 ": the count at depth %u was not reached: depth %u has %" PRIu64
                    " nodes already, far more than the file gives",
                    job->file, count->line_number, count->depth, ladder.depth,
                    ladder.nodes[ladder.depth]);
            return;
        } else if (!check_count(&ladder, job, count, plan) &&
                   job->file_findings.count + job->failing.count > 0) {
            return;
        }
    }
}
