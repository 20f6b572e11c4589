#include "harness/check/flight.h"

#include "harness/check/screen.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdlib.h>

enum { MOST_QUESTIONS = 4 * MOST_JOBS_IN_FLIGHT };

/* A slower subject gains nothing, and would keep the run from ending on time. */
static const double slowest_pace = 0.01;

struct Flight {
    Question questions[MOST_QUESTIONS];
    const Job *jobs[MOST_QUESTIONS];
    Response responses[MOST_QUESTIONS];
    size_t count, taken;
    bool has_failed; /* at `taken`, and that is not yet accounted for */
    bool is_grounded;
};

/* Totals can agree by chance where lists would not, but hardly a ply deeper too. */
Question geometry_question(const Session *session, const Case *test_case) {
    Question question = {.test_case = *test_case};
    aim_at_moves(session, &question);
    question.depth = question.topic == ASK_COUNT ? 2 : 1;
    return question;
}

bool can_fly(const Worker *worker, const Job *job) {
    const Session *session = worker->session;
    const Subject *subject = session->subject;
    if (!subject->methods->ask_many || (worker->flight && worker->flight->is_grounded) ||
        session->hurried || session->history->pace > slowest_pace)
        return false;
    if (job->kind == JOB_GEOMETRY)
        return job->generated.test_case.length == 0;
    return job_is_outside_sample(job) && worker->options->depth <= 1 &&
           subject_answers(subject, ASK_MOVES) &&
           subject_can_start(subject, &job->generated.test_case);
}

static void add_questions(struct Flight *flight, const Session *session, const Job *job) {
    Question question = geometry_question(session, &job->generated.test_case);
    question.timeout = session->subject->spec.timeout;
    const unsigned topics = job->kind == JOB_GEOMETRY ? 1u << question.topic
                                                      : session->subject->topics & SCREENED_TOPICS;
    for (question.topic = 0; question.topic < TOPIC_COUNT; question.topic++)
        if (topics >> question.topic & 1) {
            flight->jobs[flight->count] = job;
            flight->questions[flight->count++] = question;
            question.continues = true;
        }
}

void flight_send(Worker *worker, Job *const jobs[], size_t count) {
    if (count < 2)
        return;
    if (!worker->flight)
        worker->flight = allocate(1, sizeof *worker->flight);
    struct Flight *flight = worker->flight;
    flight->count = flight->taken = 0;
    for (size_t i = 0; i < count && can_fly(worker, jobs[i]); i++)
        add_questions(flight, worker->session, jobs[i]);
    Answer *answers[MOST_QUESTIONS];
    for (size_t i = 0; i < flight->count; i++)
        answers[i] = &flight->responses[i].answer;
    flight->count =
        subject_ask_many(worker->session->subject, flight->questions, flight->count, answers);
    flight->is_grounded = flight->count == 0;
}

bool flight_was_right(Worker *worker, const Job *job) {
    struct Flight *flight = worker->flight;
    if (!flight || flight->is_grounded || flight->taken == flight->count ||
        flight->jobs[flight->taken] != job)
        return false;
    for (; flight->taken < flight->count && flight->jobs[flight->taken] == job; flight->taken++)
        if (!enter_if_right(worker->session, &flight->questions[flight->taken],
                            &flight->responses[flight->taken])) {
            flight->has_failed = flight->is_grounded = true;
            session_restart(worker->session);
            return false;
        }
    worker->session->ledger->positions++;
    return true;
}

static GapKind gap_of(Reply reply) {
    switch (reply) {
    case REPLY_OK:
        return GAP_WRONG;
    case REPLY_UNSUPPORTED:
        return GAP_DECLINED;
    case REPLY_HUNG:
        return GAP_TIMED_OUT;
    default:
        return GAP_FAILED;
    }
}

/* The adapter protocol lets requests wait in line. UCI does not, so an engine is not to blame. */
void flight_settle(Worker *worker, const Job *job) {
    struct Flight *flight = worker->flight;
    if (!flight || !flight->has_failed)
        return;
    flight->has_failed = false;
    const Response *response = &flight->responses[flight->taken];
    if (job->failing.count > 0 || response->judgement.excused || interrupted())
        return;
    if (subject_is_engine(worker->session->subject->spec.kind))
        worker->needs_single_questions = true;
    else
        ledger_add_gap(worker->session->ledger, gap_of(response->answer.reply),
                       &flight->questions[flight->taken], response->answer.failure);
}

void flight_finish(Worker *worker) {
    free(worker->flight);
    worker->flight = NULL;
}
