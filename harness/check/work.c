/* What a worker does with one job. */
#include "harness/check/plan.h"
#include "harness/judge/choices.h"
#include "harness/judge/examine_search.h"

#include "harness/check/flight.h"
#include "harness/check/stretch.h"
#include "harness/judge/scheduled.h"
#include "harness/support/system.h"

#include <string.h>

enum { LONGEST_OBSERVED = 600, MOST_FAILING = 4 };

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

/* Asks at one ply of a case. Returns the topics that were compared. */
static unsigned examine_ply(const Session *session, Job *job, Case test_case, const CellList *cells,
                            QuestionPlan *plan) {
    const size_t earlier = job->failing.count;
    plan->continues = test_case.length > job->generated.first_ply;
    if (!session->subject->plays_moves)
        test_case = (Case){.start = case_end(&test_case)};
    plan->topics = emphasis_of(job, &test_case, cells);
    const unsigned compared = examine(session, &test_case, plan, &job->failing);
    keep_distinct_causes(session, &job->failing, earlier);
    return compared;
}

/* State that leaks from one position into the next, and a cache with a weak key, show when the same
 * board comes again without a right or an en passant square that it had. */
static void ask_about_twin(const Session *session, Job *job, const CellList *cells,
                           QuestionPlan *plan) {
    Question question = {.test_case = {.start = case_end(&job->generated.test_case)}};
    arb_position *twin = &question.test_case.start;
    bool differs = arb_en_passant_shown(twin, ARB_EP_LEGAL) != ARB_NO_SQUARE;
    for (size_t i = 0; i < cells->count; i++)
        differs |= situation_of_cell(cells->cells[i]) == situation_at(AT_CASTLING);
    twin->en_passant = ARB_NO_SQUARE;
    memset(twin->castling, ARB_NO_SQUARE, sizeof twin->castling);
    if (!differs || !random_one_in(&plan->random, 2) || !session->subject->loads_fen ||
        !session_takes(session, &question.test_case) || !aim_at_moves(session, &question))
        return;
    Response response;
    failing_list_add(&job->failing, session, &question, ask(session, &question, &response));
    keep_distinct_causes(session, &job->failing, 0);
}

/* After a first wrong answer, a subject's game may be wrong for good. */
static bool has_failed_enough(const Job *job) {
    return job->failing.count >= MOST_FAILING ||
           (job->failing.count > 0 &&
            (job->kind == JOB_FILE || mismatch_is_failure(job->failing.items[0].mismatch.kind)));
}

static void work_on_case(Worker *worker, Job *job, QuestionPlan *plan) {
    const Session *session = worker->session;
    const Case *whole = &job->generated.test_case;
    /* One walk covers every ply, so then only the coverage is taken ply by ply. */
    const bool walks = session->subject->methods->walk != NULL;
    if (job->count_count && (walks || job->kind == JOB_FILE))
        check_counts(worker, job, plan);
    else if (walks)
        examine(session, whole, plan, &job->failing);
    keep_distinct_causes(session, &job->failing, 0);
    if (walks && job_is_outside_sample(job))
        return;
    Case test_case = *whole;
    test_case.length = job->generated.first_ply;
    if (walks && whole->length - test_case.length > LONGEST_OBSERVED)
        test_case.length = whole->length - LONGEST_OBSERVED;
    for (; test_case.length <= whole->length; test_case.length++) {
        CellList cells;
        if (only_searches(session->subject)) {
            examine_search(session, &test_case, plan, &job->failing, &cells);
            count_cells(worker, &cells, topics_that_test(NEEDS_MOVES));
        } else {
            coverage_observe(&test_case, &cells);
            count_cells(worker, &cells,
                        walks ? ~0u : examine_ply(session, job, test_case, &cells, plan));
        }
        if (!walks && test_case.length == whole->length && !job_is_supplied(job) &&
            job->failing.count == 0)
            ask_about_twin(session, job, &cells, plan);
        if (walks || test_case.length == whole->length)
            continue;
        if (has_failed_enough(job))
            return;
        if (is_past_deadline(worker->deadline)) {
            worker->was_cut_short = true;
            return;
        }
    }
}

static bool shows_right_moves(const Session *session, const Case *test_case, QuestionPlan *plan,
                              FailingCaseList *list) {
    const Question question = geometry_question(session, test_case);
    if (question.topic == ASK_COUNT)
        return examine_count(session, test_case, question.depth,
                             reference_count(session, test_case, question.depth), plan, list);
    Response response;
    const Judgement *judgement = ask(session, &question, &response);
    failing_list_add(list, session, &question, judgement);
    session->ledger->positions += judgement->compared;
    return judgement->compared && judgement->count == 0;
}

/* Only the moves are asked, but of every path, since each may have tables of its own. */
static void work_on_geometry(Worker *worker, Job *job, QuestionPlan *plan) {
    Subject *const only[] = {worker->session->subject, NULL};
    Case test_case = job->generated.test_case;
    bool is_right = true;
    for (Subject *const *path = (*only)->paths ? (*only)->paths : only; *path && is_right; path++) {
        const Session on_path = session_on(worker->session, *path);
        for (size_t ply = job->share.first_ply; ply <= job->generated.test_case.length && is_right;
             ply++) {
            test_case.length = ply;
            is_right = shows_right_moves(&on_path, &test_case, plan, &job->failing);
        }
    }
    keep_distinct_causes(worker->session, &job->failing, 0);
    worker->entries_right[job->share.table] += is_right ? job->share.entries : 0;
}

/* The very question of a finding's `reproduce` command. */
static void ask_single(const Session *session, Question question, QuestionPlan *plan,
                       FailingCaseList *list) {
    plan->depth = question.topic == ASK_COUNT ? question.depth : 1;
    if (session->subject->methods->walk) {
        examine(session, &question.test_case, plan, list);
        return;
    }
    Question own = {0};
    if (question.topic == ASK_COUNT && question.depth == 1)
        aim_at_moves(session, &question);
    question_copy(&own, &question);
    if (question.topic != ASK_COUNT || question.has_earlier)
        ask_chosen(session, &own, plan->cells, list);
    case_free(&own.test_case);
    if (list->count == 0 || question_kind(question.topic)->converse) /* it may be mere advice */
        examine_count(session, &question.test_case, plan->depth,
                      reference_count(session, &question.test_case, plan->depth), plan, list);
}

/* The same, for a finding that needs history or luck. */
static void converse(const Session *session, const CheckOptions *options, FailingCaseList *list) {
    const QuestionList *before = &options->before;
    Question last = *options->single;
    if (last.topic == ASK_COUNT && last.depth == 1)
        aim_at_moves(session, &last);
    session_restart(session);
    const uint64_t total = before->count + (options->repeat ? options->repeat : 1);
    for (uint64_t i = 0; i < total && list->count == 0 && !interrupted(); i++) {
        const Question *question = i < before->count ? &before->items[i] : &last;
        last.continues = i == before->count && i > 0;
        Response response;
        failing_list_add(list, session, question, ask(session, question, &response));
    }
}

/* Stops at the first path that disagrees. */
static void work_on_single(Worker *worker, Job *job, QuestionPlan *plan) {
    const Question *question = worker->options->single;
    if (worker->options->before.count > 0 || worker->options->repeat > 0)
        converse(worker->session, worker->options, &job->failing);
    Subject *const only[] = {worker->session->subject, NULL};
    for (Subject *const *path = (*only)->paths ? (*only)->paths : only;
         *path && job->failing.count == 0; path++) {
        const Session on_path = session_on(worker->session, *path);
        ask_single(&on_path, *question, plan, &job->failing);
    }
    keep_distinct_causes(worker->session, &job->failing, 0);
    CellList cells;
    coverage_observe(&question->test_case, &cells);
    count_cells(worker, &cells, 1u << ASK_MOVES);
}

static void work_on_schedule(const Worker *worker, Job *job, QuestionPlan *plan) {
    const size_t longest = worker->options->longest_game;
    const Moment moment = {job->index, longest ? longest : DEFAULT_LONGEST_GAME, &plan->random};
    const size_t earlier = job->failing.count;
    ask_scheduled(worker->session, moment, plan->cells, &job->failing);
    if (job->failing.count > earlier) { /* they have nothing to do with the job's own case */
        job->file = NULL;
        job->line_number = job->game_number = 0;
    }
}

static uint64_t count_gaps(const Ledger *ledger) {
    uint64_t count = 0;
    for (GapKind kind = 0; kind < GAP_KINDS; kind++)
        count += ledger->gaps[kind].count;
    return count;
}

static void ask_about(Worker *worker, Job *job) {
    const Subject *subject = worker->session->subject;
    if (job->kind == JOB_TO_GENERATE)
        generate_free(worker->generator, job->index, &job->generated);
    /* Not session_takes: what a user supplies is asked even if no game can reach it. */
    if (!subject_can_start(subject, &job->generated.test_case)) {
        worker->cases_skipped++;
        return;
    }
    QuestionPlan plan = plan_for(worker, job);
    CellList asked_cells;
    asked_cells.count = 0;
    plan.cells = &asked_cells;
    if (flight_was_right(worker, job))
        worker->entries_right[job->share.table] +=
            job->kind == JOB_GEOMETRY ? job->share.entries : 0;
    else if (job->kind == JOB_SINGLE && (!worker->options->ask_all || subject->methods->walk))
        work_on_single(worker, job, &plan);
    else if (job->kind == JOB_GEOMETRY)
        work_on_geometry(worker, job, &plan);
    else if (job->is_game && worker->options->legality_only)
        worker->moves_read += job->generated.test_case.length - job->generated.first_ply +
                              (job->generated.first_ply > 0);
    else
        work_on_case(worker, job, &plan);
    flight_settle(worker, job);
    if (!job_is_supplied(job))
        work_on_schedule(worker, job, &plan);
    count_cells(worker, &asked_cells, ~0u);
    worker->cases++;
    worker->games += job->is_game && job->kind == JOB_FILE && job->generated.first_ply == 0;
}

void work_on(Worker *worker, Job *job) {
    const Ledger *ledger = worker->session->ledger;
    const uint64_t questions = ledger->questions, cases = worker->cases;
    const uint64_t gaps = count_gaps(ledger),
                   settled = ledger->ends[END_COMPARED] + ledger->excused;
    worker->lawful_wins |= job->kind == JOB_FILE ? job->lawful_wins : 0;
    bool is_finished = true;
    if (job->kind == JOB_STRETCH)
        is_finished = work_on_stretch(worker, job);
    else if (job->kind != JOB_REMARK)
        ask_about(worker, job);
    job->questions = ledger->questions - questions;
    job->cases = worker->cases - cases;
    job->is_whole = is_finished && count_gaps(ledger) == gaps &&
                    (job->kind == JOB_STRETCH || job->failing.count > 0 ||
                     ledger->ends[END_COMPARED] + ledger->excused > settled);
}
