#include "harness/check/sweep_feed.h"

#include "harness/check/checkpoint.h"
#include "harness/check/stretch.h"
#include "harness/support/system.h"

#include <inttypes.h>

enum { STEPS_OF_A_STRETCH = 4096, SECONDS_BETWEEN_SAVES = 5 };

SweepFeed sweep_feed_start(const CheckOptions *options, const Subject *subject) {
    const uint64_t earlier = options->resume ? options->resume->positions : 0;
    return (SweepFeed){.options = options,
                       .in_stretches = sweeps_in_stretches(options, subject),
                       .earlier_positions = earlier,
                       .positions = earlier,
                       .safe_step = options->sweep->step,
                       .safe_positions = earlier,
                       .saved_at = seconds_now()};
}

bool sweep_feed_next(SweepFeed *feed, Job *job) {
    Sweep *sweep = feed->options->sweep;
    job->kind = feed->in_stretches ? JOB_STRETCH : JOB_SWEEP;
    if (feed->in_stretches) {
        const uint64_t left = sweep->step_count - sweep->step;
        job->step = sweep->step;
        job->end_step = sweep->step += left < STEPS_OF_A_STRETCH ? left : STEPS_OF_A_STRETCH;
        return left > 0;
    }
    const bool has_next = sweep_next(sweep, &job->generated.test_case.start);
    job->generated.theme = THEME_COUNT;
    job->generated.first_ply = job->generated.test_case.length = 0;
    job->step = sweep->step - 1;
    return has_next;
}

static void save(SweepFeed *feed) {
    if (feed->options->resume && !feed->is_unsaved)
        feed->is_unsaved = !checkpoint_save(feed->options, feed->safe_step, feed->safe_positions);
    feed->saved_at = seconds_now();
}

/* The mark stays at the start of the latest job, so that a run that goes on from a finished sweep
 * still has something to compare. It never passes what was wrong, which the next run must show. */
void sweep_feed_take_back(SweepFeed *feed, const Job *job) {
    if (!feed->has_hole && !feed->has_failed && job->cases > 0 && job->step != feed->safe_step) {
        feed->safe_step = job->step;
        feed->safe_positions = feed->positions;
    }
    feed->positions += job->cases;
    feed->has_hole |= !job->is_whole;
    feed->has_failed |= job->failing.count > 0;
    if (feed->options->resume && seconds_now() > feed->saved_at + SECONDS_BETWEEN_SAVES)
        save(feed);
}

void sweep_feed_report(SweepFeed *feed, bool is_used_up, Result *result) {
    const CheckOptions *options = feed->options;
    save(feed);
    if (feed->is_unsaved)
        remark_add(&result->errors, options->resume->path, 0, "the sweep's progress was not saved");
    if (is_used_up && !feed->has_hole)
        string_list_printf(&result->notes, "the sweep was complete: %" PRIu64 " positions",
                           feed->positions);
    else if (!interrupted())
        string_list_add(&result->inconclusive_reasons,
                        is_used_up ? "not every position of the sweep was compared"
                                   : "the run stopped before the end of its cases");
    if (feed->earlier_positions > 0)
        string_list_printf(&result->notes, "earlier runs had compared %" PRIu64 " of its positions",
                           feed->earlier_positions);
    if (options->resume && !feed->is_unsaved && (!is_used_up || feed->has_hole || feed->has_failed))
        string_list_printf(&result->notes, "the same command goes on from %.1f%% of the sweep",
                           100.0 * (double)feed->safe_step / (double)options->sweep->step_count);
}
