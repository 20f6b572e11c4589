#include "harness/check/time_limit.h"

#include "harness/check/feed.h"
#include "harness/check/mix.h"
#include "harness/judge/choices.h"
#include "harness/judge/scheduled.h"
#include "harness/support/system.h"

#include <math.h>

static const double fast_pace = 2e-4, fast_seconds_per_node = 5e-8;

void time_limit_start(TimeLimit *limit, const CheckOptions *options, const Session *session) {
    const double now = seconds_now();
    limit->usual = options->seconds > 0 ? now + options->seconds : 0;
    limit->latest = options->has_no_limit ? now + MOST_DEFAULT_SECONDS : limit->usual;
    limit->jobs = options->jobs;
    limit->can_meet_all =
        session && !is_hard_to_tempt(session) &&
        (session->subject->loads_fen || !subject_is_engine(session->subject->spec.kind));
    const Reach reach = session ? reach_of(options, session) : (Reach){0};
    limit->has_geometry = session && geometry_applies(&reach, session->subject, TABLE_ROOKS);
    int unmet = 0;
    for (SituationId id = 0; id < SITUATION_COUNT; id++) {
        const bool is_due = session && situation_applies(options, session, situation_at(id));
        atomic_init(&limit->is_met[id], !is_due);
        unmet += is_due;
    }
    atomic_init(&limit->unmet, unmet);
    atomic_init(&limit->cases_due,
                session && has_schedule(session->subject) ? LEAST_LIBRARY_CASES : 0);
    atomic_init(&limit->milliseconds_lost, 0);
    atomic_init(&limit->is_fast, false);
    atomic_init(&limit->rook_entries, 0);
    atomic_init(&limit->has_failed, false);
}

double time_limit_deadline(TimeLimit *limit) {
    if (atomic_load(&limit->has_failed))
        return atomic_load(&limit->cases_due) > 0
                   ? fmin(limit->usual + MOST_LIBRARY_SECONDS - DEFAULT_SECONDS, limit->latest)
                   : limit->usual;
    const double lost = (double)atomic_load(&limit->milliseconds_lost) / 1000 / limit->jobs;
    const bool is_covering = atomic_load(&limit->is_fast) &&
                             atomic_load(&limit->rook_entries) < geometry_entry_count(TABLE_ROOKS);
    const double more = is_covering ? MOST_GEOMETRY_SECONDS - DEFAULT_SECONDS : 0;
    return limit->can_meet_all && atomic_load(&limit->unmet) > 0
               ? limit->latest
               : fmin(limit->usual + lost + more, limit->latest);
}

static void meet(TimeLimit *limit, const Situation *situation) {
    if (!atomic_exchange(&limit->is_met[situation - situation_at(0)], true))
        atomic_fetch_sub(&limit->unmet, 1);
}

/* Its best times tell a fast subject even on a busy machine. */
static bool is_fast(const Session *session) {
    const SessionHistory *history = session->history;
    return history->pace > 0 && history->pace < fast_pace && history->seconds_per_node > 0 &&
           history->seconds_per_node < fast_seconds_per_node;
}

/* A fast subject can finish the geometry soon, and so can any that comes to it early. */
static void note_geometry(TimeLimit *limit, const Worker *worker, const Job *job) {
    const bool is_geometry = job->kind == JOB_GEOMETRY;
    if (limit->has_geometry && !atomic_load(&limit->is_fast) &&
        (is_fast(worker->session) ||
         (is_geometry && seconds_now() < limit->usual - DEFAULT_SECONDS / 2.0)))
        atomic_store(&limit->is_fast, true);
    if (is_geometry && job->share.table == TABLE_ROOKS)
        atomic_fetch_add(&limit->rook_entries, job->share.entries);
}

void time_limit_note(TimeLimit *limit, const Worker *worker, const Job *job, double seconds_lost) {
    if (atomic_load(&limit->cases_due) > 0)
        atomic_fetch_sub(&limit->cases_due, 1);
    if (seconds_lost > 0)
        atomic_fetch_add(&limit->milliseconds_lost, (unsigned long long)(1000 * seconds_lost));
    note_geometry(limit, worker, job);
    if (atomic_load(&limit->unmet) == 0)
        return;
    for (SituationId id = 0; id < SITUATION_COUNT; id++) {
        const Situation *situation = situation_at(id);
        for (size_t cell = 0; cell < situation->cell_count && !atomic_load(&limit->is_met[id]);
             cell++)
            if (worker->hits[situation->first_cell + cell] > 0)
                meet(limit, situation);
    }
    /* A situation in which the subject always crashes cannot be compared, but it was reached. */
    for (size_t i = 0; i < job->failing.count; i++) {
        CellList cells = {0};
        if (mismatch_is_failure(job->failing.items[i].mismatch.kind))
            coverage_observe(&job->failing.items[i].question.test_case, &cells);
        for (size_t cell = 0; cell < cells.count; cell++)
            meet(limit, situation_of_cell(cells.cells[cell]));
    }
}

void time_limit_report(TimeLimit *limit, const CheckOptions *options, Result *result) {
    for (SituationId id = 0; id < SITUATION_COUNT; id++)
        if (!atomic_load(&limit->is_met[id]))
            string_list_add(&result->unreached, situation_at(id)->name);
    if (interrupted() || atomic_load(&limit->has_failed))
        return;
    if (options->has_no_limit && seconds_now() > limit->usual + 1)
        string_list_printf(
            &result->notes, "the run went on past its usual %d s, to %s", DEFAULT_SECONDS,
            atomic_load(&limit->is_fast) ? "cover the geometry" : "meet every rule situation");
    if (result->unreached.count > 0 && options->has_no_limit && limit->can_meet_all)
        string_list_printf(
            &result->inconclusive_reasons,
            "%d s were too few to meet every rule situation, so raise --seconds or --jobs",
            MOST_DEFAULT_SECONDS);
    else if (result->unreached.count > 0 && options->required.coverage)
        string_list_add(
            &result->inconclusive_reasons,
            "'coverage' is required, but the run ended before it had met every rule situation");
}
