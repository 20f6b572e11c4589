#include "harness/check/pool.h"

#include "harness/check/flight.h"
#include "harness/check/stretch.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { STACK_BYTES = 16 << 20, MOST_CASES_REMEMBERED = 8000 };

typedef struct {
    Feed *feed;
    Triage *triage;
    Job *jobs; /* a ring */
    bool *is_done;
    size_t window;

    pthread_mutex_t feeding; /* for the feed and `fed`; taken before `lock` */
    uint64_t fed;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t has_room;
    uint64_t triaged;
    bool is_triaging;

    atomic_bool must_stop, has_hung;
    TimeLimit *limit;
    uint64_t cases; /* these two are the triaging thread's */
    Progress progress;
} Pool;

typedef struct {
    Pool *pool;
    Worker *worker;
    pthread_t thread;
} Thread;

/* One job, or as many as can fly together. Returns how many; 0 at the end. */
static size_t take_jobs(Pool *pool, Worker *worker, Job *jobs[MOST_JOBS_IN_FLIGHT]) {
    pthread_mutex_lock(&pool->feeding);
    pthread_mutex_lock(&pool->lock);
    while (pool->fed - pool->triaged == pool->window)
        pthread_cond_wait(&pool->has_room, &pool->lock);
    const uint64_t end = pool->triaged + pool->window;
    pthread_mutex_unlock(&pool->lock);
    worker->deadline = time_limit_deadline(pool->limit);
    bool takes = !atomic_load(&pool->must_stop) &&
                 (pool->fed == 0 ? !interrupted() : !is_past_deadline(worker->deadline));
    size_t count = 0;
    while (takes && feed_next(pool->feed, jobs[count] = &pool->jobs[pool->fed % pool->window])) {
        takes = can_fly(worker, jobs[count++]);
        takes &= ++pool->fed < end && count < MOST_JOBS_IN_FLIGHT;
    }
    pthread_mutex_unlock(&pool->feeding);
    return count;
}

/* Whoever completes the oldest job sees it, and all that are ready behind it, through triage. */
static void hand_in(Pool *pool, Worker *worker, const Job *job) {
    pthread_mutex_lock(&pool->lock);
    pool->is_done[job - pool->jobs] = true;
    while (!pool->is_triaging && pool->is_done[pool->triaged % pool->window]) {
        const size_t slot = pool->triaged % pool->window;
        pool->is_triaging = true;
        pthread_mutex_unlock(&pool->lock);

        feed_take_back(pool->feed, &pool->jobs[slot]);
        pool->cases += pool->jobs[slot].cases;
        pool->triage->deadline = time_limit_deadline(pool->limit);
        triage_job(pool->triage, worker->session, &pool->jobs[slot]);
        if (pool->triage->has_hung)
            atomic_store(&pool->has_hung, true);
        if (triage_has_failed(pool->triage)) {
            atomic_store(&pool->limit->has_failed, true);
            if (triage_has_enough(pool->triage))
                atomic_store(&pool->must_stop, true);
        }
        progress_show(&pool->progress, pool->cases, atomic_load(&pool->limit->unmet),
                      &pool->triage->result->findings, &pool->triage->file_findings);

        pthread_mutex_lock(&pool->lock);
        pool->is_triaging = pool->is_done[slot] = false;
        pool->triaged++;
        pthread_cond_signal(&pool->has_room);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* Sees to it that whatever becomes of the job is on record. */
static void work_and_account(Pool *pool, Worker *worker, Job *job) {
    Session *session = worker->session;
    Ledger *ledger = session->ledger;
    session->hurried = atomic_load(&pool->has_hung);
    session->give_up_at =
        worker->deadline > 0 ? fmax(seconds_now(), pool->limit->usual) + GRACE_SECONDS : 0;
    session->answered_rightly = pool->triage->answered_rightly && job->index < MOST_CASES_REMEMBERED
                                    ? &job->answered_rightly
                                    : NULL;
    ledger->origin =
        (Origin){job->index, job->kind == JOB_FILE ? job->file : NULL, job->line_number};
    const uint64_t settled = ledger->ends[END_COMPARED] + ledger->excused,
                   matched = worker->counts_matched;
    const double lost = ledger->seconds_lost;
    work_on(worker, job);
    session->answered_rightly = NULL;
    const bool is_wrong = job->failing.count + job->file_findings.count > 0;
    job->was_compared = is_wrong || (job->is_game && worker->options->legality_only) ||
                        ledger->ends[END_COMPARED] + ledger->excused > settled;
    job->had_count_compared = is_wrong || worker->counts_matched > matched;
    if (job->kind == JOB_SWEEP && !job->was_compared && !interrupted())
        ledger_add_gap(ledger, GAP_NOT_ASKED, &(Question){.test_case = job->generated.test_case},
                       "");
    time_limit_note(pool->limit, worker, job, ledger->seconds_lost - lost);
}

static void *work(void *argument) {
    const Thread *thread = argument;
    Pool *pool = thread->pool;
    Worker *worker = thread->worker;
    Job *jobs[MOST_JOBS_IN_FLIGHT];
    for (size_t count; (count = take_jobs(pool, worker, jobs)) > 0;) {
        flight_send(worker, jobs, count);
        for (size_t i = 0; i < count; i++) {
            work_and_account(pool, worker, jobs[i]);
            hand_in(pool, worker, jobs[i]);
        }
        if (*worker->session->history->lost)
            atomic_store(&pool->must_stop, true);
    }
    flight_finish(worker);
    stretch_finish(worker);
    return NULL;
}

void pool_run(Feed *feed, Triage *triage, TimeLimit *limit, Worker *workers,
              unsigned worker_count) {
    Pool pool = {.feed = feed,
                 .triage = triage,
                 .window = feed_jobs_ahead(feed) * worker_count,
                 .feeding = PTHREAD_MUTEX_INITIALIZER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .has_room = PTHREAD_COND_INITIALIZER,
                 .has_hung = triage->has_hung,
                 .limit = limit,
                 .progress = progress_start(workers->options->progress)};
    pool.jobs = allocate(pool.window, sizeof *pool.jobs);
    pool.is_done = allocate(pool.window, sizeof *pool.is_done);
    Thread *threads = allocate(worker_count, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    unsigned running = 1; /* fewer threads than asked for only make the run slower */
    for (; running < worker_count; running++) {
        threads[running] = (Thread){.pool = &pool, .worker = &workers[running]};
        if (pthread_create(&threads[running].thread, &attributes, work, &threads[running]) != 0)
            break;
    }
    work(&(Thread){.pool = &pool, .worker = workers});
    while (--running > 0)
        pthread_join(threads[running].thread, NULL);
    pthread_attr_destroy(&attributes);
    progress_end(&pool.progress);
    for (size_t slot = 0; slot < pool.window; slot++)
        job_free(&pool.jobs[slot]);
    free(threads);
    free(pool.is_done);
    free(pool.jobs);
}
