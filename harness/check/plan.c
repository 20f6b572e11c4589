#include "harness/check/plan.h"

#include "harness/rules/board.h"

enum {
    DEEP_START = 1200,
    DEEP_BUDGET = 250000,
    DEEP_ONE_IN = 12,
    PLIES_OF_A_LOAD = 4, /* cost about as much as loading a FEN */
    HUGE_START = 4000,
    HUGE_BUDGET = 1000000,
    HUGE_ONE_IN = 1024
};

#define TOPIC(name) (1u << ASK_##name)

/* With few pieces a count goes deep enough for transpositions and for a bad undo to matter. */
static bool rewards_depth(const Case *test_case) {
    const arb_position end = case_end(test_case);
    return count_pieces(&end) <= 6 &&
           (has_rights(&end, ARB_WHITE) || has_rights(&end, ARB_BLACK) ||
            (count_of_piece(&end, arb_piece_of(ARB_WHITE, ARB_PAWN)) > 0 &&
             count_of_piece(&end, arb_piece_of(ARB_BLACK, ARB_PAWN)) > 0));
}

/* A new case shows more than a deeper count does, so most counts are small. They stay so as the run
 * goes on, which keeps its cost in step with its cases. The large ones wait for a subject that is
 * fast enough to get so far. */
static uint64_t budget_for(const Subject *subject, const Job *job, Random *random) {
    static const uint64_t budgets[16] = {60,   60,   60,   300,  300,  1200, 1200, 1200,
                                         1200, 1200, 1200, 1200, 6000, 6000, 6000, 40000};
    const uint64_t budget = budgets[random_below(random, 16)] / (job->index < DEEP_START ? 2 : 1);
    if (subject->backend)
        return budget;
    if (subject->starts_each_time)
        return budget < 6000 ? 6000 : 5 * budget;
    /* One that gives its position after each move needs few counts, and they are its slowest
     * answer. */
    const uint64_t thrift = subject_answers(subject, ASK_POSITION) ? 8 : 1;
    if (job->index > HUGE_START && random_one_in(random, HUGE_ONE_IN))
        return HUGE_BUDGET / thrift;
    if (job->index > DEEP_START && thrift == 1 && random_one_in(random, DEEP_ONE_IN) &&
        rewards_depth(&job->generated.test_case))
        return DEEP_BUDGET;
    return budget / thrift;
}

QuestionPlan plan_for(const Worker *worker, const Job *job) {
    const CheckOptions *options = worker->options;
    const Session *session = worker->session;
    QuestionPlan plan = {.depth = options->depth,
                         .offers_are_dear =
                             session->subject->exits_on_error && job->kind != JOB_SINGLE,
                         .random = random_stream(~options->seed, job->index)};
    plan.budget = budget_for(session->subject, job, &plan.random);
    if (job->kind == JOB_DEEP && !plan.depth && !session->hurried &&
        subject_answers(session->subject, ASK_COUNT))
        plan.depth = job->counts[job->count_count - 1].depth;
    /* A library that cannot undo may play the whole game again for each node. */
    if (!session->subject->backend && !subject_is_engine(session->subject->spec.kind) &&
        !session->subject->starts_each_time && !subject_answers(session->subject, ASK_UNDO))
        plan.budget /= 1 + job->generated.test_case.length / PLIES_OF_A_LOAD;
    if (session->subject->backend && options->mailbox_nodes && plan.budget > options->mailbox_nodes)
        plan.budget = options->mailbox_nodes;
    if (session->hurried && !random_one_in(&plan.random, 8))
        plan.budget = 0; /* each hang costs a wait and a restart */
    if (!plan.depth && job_is_supplied(job)) {
        const bool goes_deeper = !job->is_game && job->kind != JOB_SWEEP && !job->count_count &&
                                 !session->subject->backend &&
                                 subject_answers(session->subject, ASK_COUNT);
        plan.depth = goes_deeper ? 2 : 1;
    }
    return plan;
}

static bool is_about_an_ending(Need need) {
    return need == NEEDS_LAST_MOVES || need == NEEDS_STATUS || need == NEEDS_HISTORY;
}

/* The guide takes every cell of a case that it has chosen as met, so each must be put to the test.
 */
static unsigned emphasis_of_chosen(const Job *job, const Case *test_case, const CellList *cells) {
    const unsigned notation = TOPIC(SAN) | TOPIC(ACCEPTS_SAN);
    unsigned topics = TOPIC(POSITION) | TOPIC(ACCEPTS_MOVE);
    if (test_case->length < job->generated.test_case.length) /* a special move is next */
        topics |= notation;
    for (size_t i = 0; i < cells->count; i++) {
        const Need need = situation_of_cell(cells->cells[i])->need;
        topics |= need == NEEDS_SAN ? notation : need == NEEDS_PLAY ? TOPIC(UNDO) : 0;
    }
    return topics;
}

unsigned emphasis_of(const Job *job, const Case *test_case, const CellList *cells) {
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
    if (job_is_supplied(job) || (job->kind == JOB_CORPUS && job->is_game))
        topics |= TOPIC(POSITION) | TOPIC(STATUS) | TOPIC(SAN);
    if (job->kind == JOB_GENERATED)
        topics |= emphasis_of_chosen(job, test_case, cells);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    if (test_case->length > 0 && arb_in_check(&state)) /* many work out check from the last move */
        topics |= TOPIC(STATUS);
    if (job_is_supplied(job))
        topics |= TOPIC(MOVES);
    if (job->kind == JOB_SINGLE)
        topics |= TOPIC(KEY) | TOPIC(VERIFY) | TOPIC(COPY) | TOPIC(CAPTURES) | TOPIC(CHECKS) |
                  TOPIC(READPGN) | TOPIC(WRITEPGN) | TOPIC(UNDO) | TOPIC(ACCEPTS_MOVE) |
                  TOPIC(ACCEPTS_SAN);
    for (size_t i = 0; i < cells->count; i++)
        topics |= is_about_an_ending(situation_of_cell(cells->cells[i])->need) ? TOPIC(STATUS) : 0;
    return topics;
}

unsigned topics_that_test(Need need) {
    switch (need) {
    case NEEDS_STATUS:
    case NEEDS_HISTORY:
        return TOPIC(STATUS);
    case NEEDS_SAN:
        return TOPIC(SAN);
    default:
        return TOPIC(MOVES) | TOPIC(COUNT);
    }
}
