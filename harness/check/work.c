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
    Case line = job->generated.line;
    if (job->count_count)
        check_counts(worker, job, plan);
    else
        examine(worker->examiner, &line, plan, &job->sightings);
    if (line.length - job->generated.first_ply > LONGEST_OBSERVED)
        job->generated.first_ply = line.length - LONGEST_OBSERVED;
    for (line.length = job->generated.first_ply; line.length <= job->generated.line.length;
         line.length++) {
        CellList cells;
        coverage_observe(&line, &cells);
        count_cells(worker, &cells, ~0u);
    }
}

static void work_on_third_party(Worker *worker, Job *job, Plan *plan) {
    Examiner *examiner = worker->examiner;
    const Case *whole = &job->generated.line;
    if (job->kind == JOB_FILE && job->count_count)
        check_counts(worker, job, plan);
    /* After a first wrong answer, a subject's game may be wrong for good. */
    for (size_t ply = job->generated.first_ply; ply <= whole->length && job->sightings.count < 4;
         ply++) {
        if (ply > job->generated.first_ply && is_past_deadline(worker->deadline)) {
            worker->was_cut_short = true;
            return;
        }
        Case line = *whole;
        line.length = ply;
        CellList cells;
        coverage_observe(&line, &cells);
        if (!examiner->subject->plays_moves)
            line = (Case){.start = case_end(&line)};
        plan->topics = emphasis_of(job, &line, &cells);
        plan->continues = ply > job->generated.first_ply;
        count_cells(worker, &cells, examine(examiner, &line, plan, &job->sightings));
        if (job->sightings.count > 0 &&
            (job->kind == JOB_FILE || flaw_is_failure(job->sightings.items[0].flaw.kind)))
            return;
    }
}

/* Stops at the first bitboard path that disagrees. */
static void examine_each_path(Examiner *examiner, const Case *line, const Plan *plan,
                              SightingList *list) {
    Subject *subject = examiner->subject;
    const arb_backend *const usual = subject->backend;
    for (size_t index = 0; list->count == 0 && bitboard_on_trial(index); index++) {
        Plan one_path = *plan;
        one_path.all_paths = false;
        subject->backend = bitboard_on_trial(index);
        examine(examiner, line, &one_path, list);
    }
    subject->backend = usual;
}

/* The very question of a finding's `reproduce` command. */
static void work_on_single(Worker *worker, Job *job, Plan *plan) {
    Examiner *examiner = worker->examiner;
    Query query = {0};
    query_copy(&query, worker->options->single);
    plan->depth = query.topic == ASK_COUNT ? query.depth : 1;
    if (plan->all_paths) {
        examine_each_path(examiner, &query.line, plan, &job->sightings);
    } else if (examiner->subject->backend) {
        examine(examiner, &query.line, plan, &job->sightings);
    } else {
        if (query.topic == ASK_COUNT && query.depth == 1)
            aim_at_moves(examiner, &query);
        if (query.topic != ASK_COUNT || query.has_earlier) {
            ask(examiner, &query);
            collect(examiner, &query, &job->sightings);
        }
        if (job->sightings.count == 0)
            examine_count(examiner, &query.line, plan->depth,
                          reference_count(examiner, &query.line, plan->depth), plan,
                          &job->sightings);
    }
    CellList cells;
    coverage_observe(&query.line, &cells);
    count_cells(worker, &cells, 1u << ASK_MOVES);
    case_free(&query.line);
}

void work_on(Worker *worker, Job *job) {
    Examiner *examiner = worker->examiner;
    const uint64_t questions = examiner->tally.questions;
    if (job->kind == JOB_TO_GENERATE)
        generate_free(worker->generator, job->index, &job->generated);
    job->questions = 0;
    worker->lawful_wins |= job->kind == JOB_FILE ? job->lawful_wins : 0;
    if (job->kind == JOB_REMARK)
        return;
    /* Not examiner_takes: what a user supplies is asked even if no game can reach it. */
    if (!subject_can_start(examiner->subject, &job->generated.line)) {
        worker->cases_skipped++;
        return;
    }
    Plan plan = plan_for(worker, job);
    if (job->kind == JOB_SINGLE && (!worker->options->ask_all || examiner->subject->backend))
        work_on_single(worker, job, &plan);
    else if (examiner->subject->backend)
        work_on_ours(worker, job, &plan);
    else
        work_on_third_party(worker, job, &plan);
    worker->cases++;
    worker->games += job->is_game && job->kind == JOB_FILE && job->generated.first_ply == 0;
    job->questions = examiner->tally.questions - questions;
}
