/* What a worker does with one job. */
#include "harness/check/job.h"

#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    RAMP_START = 3500,
    RAMP_STEP = 150,
    LARGEST_BUDGET = 6000000,
    DEEP_START = 1200,
    DEEP_BUDGET = 250000,
    LONGEST_OBSERVED = 600
};

#define TOPIC(name) (1u << ASK_##name)

void job_free(Job *job) {
    case_free(&job->generated.line);
    sighting_list_free(&job->sightings);
    finding_list_free(&job->file_findings);
    free(job->error);
    free(job->warning);
}

bool is_past_deadline(double deadline) {
    return interrupted() || (deadline > 0 && seconds_now() > deadline);
}

bool checks_all_paths(const CheckOptions *options) {
    return options->subject.kind == SUBJECT_BACKEND && !options->subject.target;
}

Finding *add_file_finding(Job *job, FindingKind kind, const char *cause, const char *what) {
    const Case *line = &job->generated.line;
    char fen[ARB_FEN_SIZE];
    Text identity = {0};
    text_printf(&identity, "%s %s ", what, case_fen(line, fen));
    case_add_moves(line, &identity);
    uint64_t hash = 0;
    for (size_t i = 0; i < identity.length; i++)
        hash = random_stream(hash, (unsigned char)identity.data[i]).state;
    text_clear(&identity);
    text_add(&identity, "arbiter check ");
    text_add_shell_word(&identity, job->file);
    Finding finding = {
        .id = format_string("%s.file.%s.%012" PRIx64, finding_kind_name(kind), cause, hash >> 16),
        .kind = kind,
        .blame = BLAME_FILE,
        .depth = 1,
        .unreachable = !arb_is_ordinary(&line->start, NULL),
        .file = copy_string(job->file),
        .line_number = job->line_number,
        .game_number = job->game_number,
        .sightings = 1,
        .reproduce = text_take(&identity)};
    case_copy(&finding.witness, line);
    return finding_list_add(&job->file_findings, &finding);
}

/* Early counts are small, so that a slow subject meets many cases. Only a fast one gets far enough
 * for the larger ones, which keeps the depths independent of the clock. */
static uint64_t budget_for(const Subject *subject, uint64_t index, Random *random) {
    static const uint64_t budgets[16] = {60,   60,   60,   300,  300,  1200, 1200, 1200,
                                         1200, 1200, 1200, 1200, 6000, 6000, 6000, 40000};
    const uint64_t budget = budgets[random_below(random, 16)];
    const uint64_t steps = index > RAMP_START ? (index - RAMP_START) / RAMP_STEP : 0;
    const uint64_t most = subject->backend ? 3 : 12;
    if (subject->starts_each_time)
        return budget < 6000 ? 6000 : 5 * budget;
    /* One that gives its position after each move needs few counts, and they are its slowest
     * answer. */
    if (steps == 0 && !subject->backend && subject_answers(subject, ASK_POSITION))
        return budget / 8;
    const uint64_t ramped = budget << (steps < most ? steps : most);
    return ramped < LARGEST_BUDGET ? ramped : LARGEST_BUDGET;
}

static unsigned emphasis_of(const Job *job, const Case *line, const CellList *cells) {
    static const unsigned by_theme[THEME_COUNT + 1] = {
        [THEME_EN_PASSANT] = TOPIC(POSITION),
        [THEME_RIGHTS] = TOPIC(POSITION),
        [THEME_LOOKALIKES] = TOPIC(POSITION),
        [THEME_CLOCKS] = TOPIC(POSITION) | TOPIC(STATUS),
        [THEME_MATES] = TOPIC(STATUS) | TOPIC(SAN),
        [THEME_MATERIAL] = TOPIC(STATUS),
        [THEME_TWINS] = TOPIC(SAN) | TOPIC(ACCEPTS_SAN),
        [THEME_MARATHON] = TOPIC(POSITION)};
    unsigned topics = by_theme[job->generated.theme];
    if (job->kind >= JOB_FILE || (job->kind == JOB_CORPUS && job->is_game))
        topics |= TOPIC(POSITION) | TOPIC(STATUS) | TOPIC(SAN);
    arb_state state;
    case_state_at(line, line->length, arb_bitboard(), &state);
    if (line->length > 0 && arb_in_check(&state)) /* many work out check from the last move */
        topics |= TOPIC(STATUS);
    if (job->kind == JOB_SINGLE)
        topics |= TOPIC(UNDO) | TOPIC(ACCEPTS_MOVE) | TOPIC(ACCEPTS_SAN);
    for (size_t i = 0; i < cells->count; i++)
        if (cells->cells[i] >= situation_at(AT_CHECKMATE)->first_cell &&
            cells->cells[i] < situation_at(AT_SAN_TWINS)->first_cell)
            topics |= TOPIC(STATUS);
    return topics;
}

/* A cell counts once for a case, and only if the question that tests it was answered. */
static void count_cells(Worker *worker, const CellList *cells, unsigned answered) {
    uint64_t counted[MAX_CELLS / 64] = {0};
    const uint16_t first_special = situation_at(AT_LOW_MATERIAL)->first_cell;
    for (size_t i = 0; i < cells->count; i++) {
        const uint16_t cell = cells->cells[i];
        const Need need = cell < first_special ? NEEDS_MOVES : situation_of_cell(cell)->need;
        const unsigned topics = need == NEEDS_SAN      ? TOPIC(SAN)
                                : need >= NEEDS_STATUS ? TOPIC(STATUS)
                                                       : TOPIC(MOVES) | TOPIC(COUNT);
        worker->hits[cell] += (answered & topics) && !(counted[cell / 64] >> cell % 64 & 1);
        counted[cell / 64] |= 1ull << cell % 64;
    }
}

/* With few pieces a count goes deep enough for transpositions and for a bad undo to matter. */
static bool rewards_depth(const Case *line) {
    const arb_position end = case_end(line);
    return count_pieces(&end) <= 6 &&
           (has_rights(&end, ARB_WHITE) || has_rights(&end, ARB_BLACK) ||
            (count_of_piece(&end, arb_piece_of(ARB_WHITE, ARB_PAWN)) > 0 &&
             count_of_piece(&end, arb_piece_of(ARB_BLACK, ARB_PAWN)) > 0));
}

static Plan plan_for(const Worker *worker, const Job *job) {
    const CheckOptions *options = worker->options;
    const Examiner *examiner = worker->examiner;
    Plan plan = {.depth = options->depth,
                 .all_paths = checks_all_paths(options),
                 .random = random_stream(~options->seed, job->index)};
    plan.budget = budget_for(examiner->subject, job->index, &plan.random);
    if (job->index > DEEP_START && !examiner->subject->backend &&
        !subject_answers(examiner->subject, ASK_POSITION) && plan.budget < DEEP_BUDGET &&
        rewards_depth(&job->generated.line) && random_one_in(&plan.random, 3))
        plan.budget = DEEP_BUDGET;
    if (examiner->subject->backend && options->mailbox_nodes &&
        plan.budget > options->mailbox_nodes)
        plan.budget = options->mailbox_nodes;
    if (examiner->hurried && !random_one_in(&plan.random, 8))
        plan.budget = 0; /* each hang costs a wait and a restart */
    if (!plan.depth && job->kind >= JOB_FILE) {
        const bool goes_deeper = !job->is_game && job->kind != JOB_SWEEP && !job->count_count &&
                                 !examiner->subject->backend &&
                                 subject_answers(examiner->subject, ASK_COUNT);
        plan.depth = goes_deeper ? 2 : 1;
    }
    return plan;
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

/* The very question of a finding's `reproduce` command. */
static void work_on_single(Worker *worker, Job *job, Plan *plan) {
    Examiner *examiner = worker->examiner;
    Query query = {0};
    query_copy(&query, worker->options->single);
    if (query.topic == ASK_COUNT && query.depth == 1)
        aim_at_moves(examiner, &query);
    if (!examiner->subject->backend && (query.topic != ASK_COUNT || query.has_earlier)) {
        ask(examiner, &query);
        collect(examiner, &query, &job->sightings);
    }
    const unsigned depth = worker->options->single->topic == ASK_COUNT ? query.depth : 1;
    Subject *subject = examiner->subject;
    const arb_backend *const usual = subject->backend;
    plan->depth = depth;
    for (size_t index = 0;
         job->sightings.count == 0 && (index == 0 || (plan->all_paths && arb_bitboard_path(index)));
         index++) {
        Plan one_path = *plan;
        one_path.all_paths = false;
        if (plan->all_paths)
            subject->backend = arb_bitboard_path(index);
        if (usual)
            examine(examiner, &query.line, &one_path, &job->sightings);
        else
            examine_count(examiner, &query.line, depth,
                          reference_count(examiner, &query.line, depth), plan, &job->sightings);
    }
    subject->backend = usual;
    CellList cells;
    coverage_observe(&query.line, &cells);
    count_cells(worker, &cells, TOPIC(MOVES));
    case_free(&query.line);
}

void work_on(Worker *worker, Job *job) {
    Examiner *examiner = worker->examiner;
    const uint64_t questions = examiner->tally.questions;
    if (job->kind == JOB_TO_GENERATE)
        generate_free(worker->generator, job->index, &job->generated);
    job->questions = 0;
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
