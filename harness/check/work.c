/* What a worker does with one job. */
#include "harness/check/plan.h"

#include "harness/subjects/shortcuts.h"

enum { LONGEST_OBSERVED = 600 };

/* A cell counts once for a case, and only if the question that tests it was answered. */
static void count_cells(Worker *worker, const CellList *cells, unsigned answered) {
    uint64_t counted[MAX_CELLS / 64] = {0};
    for (size_t i = 0; i < cells->count; i++) {
        const uint16_t cell = cells->cells[i];
        const unsigned topics = topics_that_test(situation_of_cell(cell)->need);
        worker->hits[cell] += (answered & topics) && !(counted[cell / 64] >> cell % 64 & 1);
        counted[cell / 64] |= 1ull << cell % 64;
    }
}

/* One walk covers the whole line, so only the coverage is taken ply by ply. */
static void work_on_ours(Worker *worker, Job *job, Plan *plan) {
    Case test_case = job->generated.test_case;
    if (job->count_count)
        check_counts(worker, job, plan);
    else
        examine(worker->session, &test_case, plan, &job->sightings);
    if (test_case.length - job->generated.first_ply > LONGEST_OBSERVED)
        job->generated.first_ply = test_case.length - LONGEST_OBSERVED;
    for (test_case.length = job->generated.first_ply;
         test_case.length <= job->generated.test_case.length; test_case.length++) {
        CellList cells;
        coverage_observe(&test_case, &cells);
        count_cells(worker, &cells, ~0u);
    }
}

static void work_on_third_party(Worker *worker, Job *job, Plan *plan) {
    Session *session = worker->session;
    const Case *whole = &job->generated.test_case;
    if (job->kind == JOB_FILE && job->count_count)
        check_counts(worker, job, plan);
    /* After a first wrong answer, a subject's game may be wrong for good. */
    for (size_t ply = job->generated.first_ply; ply <= whole->length && job->sightings.count < 4;
         ply++) {
        if (ply > job->generated.first_ply && is_past_deadline(worker->deadline)) {
            worker->was_cut_short = true;
            return;
        }
        Case test_case = *whole;
        test_case.length = ply;
        CellList cells;
        coverage_observe(&test_case, &cells);
        if (!session->subject->plays_moves)
            test_case = (Case){.start = case_end(&test_case)};
        plan->topics = emphasis_of(job, &test_case, &cells);
        plan->continues = ply > job->generated.first_ply;
        count_cells(worker, &cells, examine(session, &test_case, plan, &job->sightings));
        if (job->sightings.count > 0 &&
            (job->kind == JOB_FILE || flaw_is_failure(job->sightings.items[0].flaw.kind)))
            return;
    }
}

/* Stops at the first bitboard path that disagrees. */
static void examine_each_path(Session *session, const Case *test_case, const Plan *plan,
                              SightingList *list) {
    Subject *subject = session->subject;
    const arb_backend *const usual = subject->backend;
    for (size_t index = 0; list->count == 0 && bitboard_on_trial(index); index++) {
        Plan one_path = *plan;
        one_path.all_paths = false;
        subject->backend = bitboard_on_trial(index);
        examine(session, test_case, &one_path, list);
    }
    subject->backend = usual;
}

/* The very question of a finding's `reproduce` command. */
static void work_on_single(Worker *worker, Job *job, Plan *plan) {
    Session *session = worker->session;
    Question question = {0};
    question_copy(&question, worker->options->single);
    plan->depth = question.topic == ASK_COUNT ? question.depth : 1;
    if (plan->all_paths) {
        examine_each_path(session, &question.test_case, plan, &job->sightings);
    } else if (session->subject->backend) {
        examine(session, &question.test_case, plan, &job->sightings);
    } else {
        if (question.topic == ASK_COUNT && question.depth == 1)
            aim_at_moves(session, &question);
        if (question.topic != ASK_COUNT || question.has_earlier) {
            ask(session, &question);
            collect(session, &question, &job->sightings);
        }
        if (job->sightings.count == 0)
            examine_count(session, &question.test_case, plan->depth,
                          reference_count(session, &question.test_case, plan->depth), plan,
                          &job->sightings);
    }
    CellList cells;
    coverage_observe(&question.test_case, &cells);
    count_cells(worker, &cells, 1u << ASK_MOVES);
    case_free(&question.test_case);
}

void work_on(Worker *worker, Job *job) {
    Session *session = worker->session;
    const uint64_t questions = session->tally.questions;
    if (job->kind == JOB_TO_GENERATE)
        generate_free(worker->generator, job->index, &job->generated);
    job->questions = 0;
    worker->lawful_wins |= job->kind == JOB_FILE ? job->lawful_wins : 0;
    if (job->kind == JOB_REMARK)
        return;
    /* Not session_takes: what a user supplies is asked even if no game can reach it. */
    if (!subject_can_start(session->subject, &job->generated.test_case)) {
        worker->cases_skipped++;
        return;
    }
    Plan plan = plan_for(worker, job);
    if (job->kind == JOB_SINGLE && (!worker->options->ask_all || session->subject->backend))
        work_on_single(worker, job, &plan);
    else if (session->subject->backend)
        work_on_ours(worker, job, &plan);
    else
        work_on_third_party(worker, job, &plan);
    worker->cases++;
    worker->games += job->is_game && job->kind == JOB_FILE && job->generated.first_ply == 0;
    job->questions = session->tally.questions - questions;
}
