/* Sharing a run's time. Each pair of a fuzzer and a target is a lane; whenever a core is free, the
 * lane that has had least for its weight gets a slice. Between slices the fuzzers meet in the
 * corpus, which is how they exchange inputs. */
#include "harness/campaign/schedule.h"

#include "harness/campaign/summary.h"
#include "harness/campaign/worker.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RULES_WEIGHT = 4, GROWTH_BEFORE_MINIMISING = 300 };

/* In seconds. */
static const double SHORTEST_SLICE = 1, SHORT_TURN = 3, FIRST_SLICE = 5, LONGEST_SLICE = 300;
static const double FIRST_CHECK = 20; /* `check` begins with the built-in corpus each time */
static const double SAVE_EVERY_SECONDS = 3, SECONDS_WORTH_MINIMISING = 60;

typedef struct {
    Fuzzer fuzzer;
    Target target;
    unsigned weight;
    double given; /* seconds, with those of the slices that are running */
    bool closed;
} Lane;

typedef struct {
    Campaign *campaign;
    Lane lanes[(size_t)FUZZER_COUNT * TARGET_COUNT];
    size_t lane_count;
    FuzzWorker *workers;
    size_t worker_count;
    unsigned slices;
    double started, saved;
    bool can_minimise;
    bool grown[TARGET_COUNT];         /* since it was last minimised */
    uint64_t minimised[TARGET_COUNT]; /* its size then */
} Schedule;

static bool can_run(Campaign *campaign, Fuzzer fuzzer) {
    if (!(campaign->plan->fuzzers >> fuzzer & 1))
        return false;
    char *obstacle = worker_obstacle(campaign->plan, fuzzer);
    const bool free_to_run = !obstacle;
    if (obstacle) {
        complain("%s", obstacle);
        add_inconclusive_reason(campaign->inconclusive_reasons, "%s", obstacle);
    }
    free(obstacle);
    return free_to_run;
}

/* In an order that gives even a short run every fuzzer, and the rules before the readers. */
static void open_lanes(Schedule *schedule) {
    Campaign *campaign = schedule->campaign;
    bool runs[FUZZER_COUNT];
    for (Fuzzer fuzzer = 0; fuzzer < FUZZER_COUNT; fuzzer++)
        runs[fuzzer] = can_run(campaign, fuzzer);
    schedule->can_minimise = runs[FUZZER_LIBFUZZER];
    if (runs[FUZZER_AFL] && !schedule->can_minimise) {
        char *obstacle = worker_obstacle(campaign->plan, FUZZER_LIBFUZZER);
        schedule->can_minimise = !obstacle;
        free(obstacle);
    }
    for (unsigned round = 0; round < TARGET_COUNT; round++) {
        for (Fuzzer fuzzer = 0; fuzzer < FUZZER_RULES; fuzzer++) {
            const Target target = (Target)(round ^ fuzzer);
            if (runs[fuzzer] && campaign->targets >> target & 1)
                schedule->lanes[schedule->lane_count++] =
                    (Lane){fuzzer, target, targets[target].weight, 0, false};
        }
        if (round == 0 && runs[FUZZER_RULES])
            schedule->lanes[schedule->lane_count++] =
                (Lane){FUZZER_RULES, 0, RULES_WEIGHT, 0, false};
    }
}

static double seconds_left(const Schedule *schedule) {
    const double limit = schedule->campaign->plan->seconds;
    return limit > 0 ? limit - (seconds_now() - schedule->started) : INFINITY;
}

static bool must_stop(const Schedule *schedule) {
    const Campaign *campaign = schedule->campaign;
    return interrupted() || campaign_has_failed(campaign) ||
           (campaign->plan->stop_at_first && campaign->news > 0);
}

static bool has_had_a_turn(const Schedule *schedule, Fuzzer fuzzer) {
    for (size_t i = 0; i < schedule->lane_count; i++)
        if (schedule->lanes[i].fuzzer == fuzzer && schedule->lanes[i].given > 0)
            return true;
    return false;
}

/* Once the time is up, only a fuzzer that has not run at all still may. */
static Lane *next_lane(Schedule *schedule) {
    const bool time_is_up = seconds_left(schedule) < SHORTEST_SLICE / 2.0;
    Lane *next = NULL;
    for (Lane *lane = schedule->lanes; lane < schedule->lanes + schedule->lane_count; lane++)
        if (!lane->closed && !(time_is_up && has_had_a_turn(schedule, lane->fuzzer)) &&
            (!next || lane->given / lane->weight < next->given / next->weight))
            next = lane;
    return next;
}

/* Slices start short, so that the first findings and figures come soon. */
static double slice_for(const Schedule *schedule, const Lane *lane) {
    const CampaignPlan *plan = schedule->campaign->plan;
    if (plan->sweep)
        return plan->seconds;
    unsigned weights = 0;
    for (size_t i = 0; i < schedule->lane_count; i++)
        weights += schedule->lanes[i].closed ? 0 : schedule->lanes[i].weight;
    const double share =
        plan->seconds > 0 ? plan->seconds * plan->jobs * lane->weight / weights : INFINITY;
    const double first = lane->fuzzer == FUZZER_RULES ? FIRST_CHECK : FIRST_SLICE;
    const double ramp = fmin(LONGEST_SLICE, fmax(first, lane->given));
    /* In two rounds at least, so that what the first lanes overrun does not starve the last. */
    const double turn = schedule->lane_count > plan->jobs ? fmax(share / 2, SHORT_TURN) : share;
    const double slice = fmin(fmin(share - lane->given, fmin(turn, ramp)), seconds_left(schedule));
    return fmax(SHORTEST_SLICE, slice);
}

static bool is_being_fuzzed(const Schedule *schedule, Target target) {
    for (size_t i = 0; i < schedule->worker_count; i++) {
        const FuzzWorker *worker = &schedule->workers[i];
        if (worker->folder && worker->fuzzer != FUZZER_RULES && worker->target == target)
            return true;
    }
    return false;
}

/* When it has grown by much, and once more at the end. TARGET_COUNT if none is due. */
static Target next_to_minimise(const Schedule *schedule, bool at_end) {
    for (Target target = 0; target < TARGET_COUNT && schedule->can_minimise; target++) {
        const uint64_t enough = schedule->minimised[target] * 3 / 2 + GROWTH_BEFORE_MINIMISING;
        const bool due = at_end ? !is_being_fuzzed(schedule, target)
                                : schedule->campaign->inputs[target] > enough &&
                                      seconds_left(schedule) > SECONDS_WORTH_MINIMISING;
        if (schedule->grown[target] && due)
            return target;
    }
    return TARGET_COUNT;
}

static void employ(Schedule *schedule, FuzzWorker *worker) {
    const CampaignPlan *plan = schedule->campaign->plan;
    Lane *lane = next_lane(schedule);
    const Target untidy = next_to_minimise(schedule, !lane);
    if (untidy < TARGET_COUNT) {
        const double limit = plan->seconds > 0 ? fmax(3, plan->seconds / 10) : LONGEST_SLICE;
        *worker = (FuzzWorker){.target = untidy, .minimises = true, .seconds = limit};
        schedule->grown[untidy] = false;
    } else if (lane) {
        *worker = (FuzzWorker){
            .fuzzer = lane->fuzzer, .target = lane->target, .seconds = slice_for(schedule, lane)};
        lane->given += worker->seconds;
        lane->closed = plan->sweep != NULL;
    } else {
        return;
    }
    worker_start(schedule->campaign, worker, ++schedule->slices);
}

/* A lane is charged for its triage too, so that a frequent crash starves no other. */
static void retire(Schedule *schedule, FuzzWorker *worker) {
    const bool well = worker_finish(schedule->campaign, worker);
    if (worker->minimises) {
        schedule->minimised[worker->target] = schedule->campaign->inputs[worker->target];
        return;
    }
    schedule->grown[worker->target] |= worker->fuzzer != FUZZER_RULES && well;
    for (Lane *lane = schedule->lanes; lane < schedule->lanes + schedule->lane_count; lane++) {
        if (lane->fuzzer == worker->fuzzer && lane->target == worker->target) {
            lane->given += fmax(SHORTEST_SLICE, seconds_now() - worker->started) - worker->seconds;
            lane->closed |= !well;
        }
    }
}

static void save_now_and_then(Schedule *schedule) {
    Campaign *campaign = schedule->campaign;
    if (seconds_now() - schedule->saved < SAVE_EVERY_SECONDS)
        return;
    for (size_t i = 0; i < schedule->worker_count; i++)
        if (schedule->workers[i].folder)
            worker_credit(campaign, &schedule->workers[i]);
    campaign_save(campaign, "running");
    schedule->saved = seconds_now();
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\033[K%.0f s, %lld executions, %zu new findings\r",
                real_of(campaign->run, "seconds"), integer_of(campaign->run, "executions"),
                campaign->news);
}

/* Returns whether it has work. */
static bool attend(Schedule *schedule, FuzzWorker *worker) {
    const bool stop_at_first = schedule->campaign->plan->stop_at_first;
    if (worker->folder && (must_stop(schedule) || (stop_at_first && worker_has_found(worker))))
        task_stop(&worker->task);
    if (worker->folder && task_has_ended(&worker->task))
        retire(schedule, worker);
    if (!worker->folder && !must_stop(schedule))
        employ(schedule, worker);
    return worker->folder != NULL;
}

static void doubt_idle_fuzzers(const Schedule *schedule) {
    Campaign *campaign = schedule->campaign;
    for (size_t i = 0; i < schedule->lane_count; i++) {
        const Fuzzer fuzzer = schedule->lanes[i].fuzzer;
        uint64_t executions = 0;
        for (Target target = 0; target < TARGET_COUNT; target++)
            executions += campaign->efforts[fuzzer][target].executions;
        if (executions == 0)
            add_inconclusive_reason(campaign->inconclusive_reasons, "%s ran nothing",
                                    fuzzer_names[fuzzer]);
    }
}

void schedule_work(Campaign *campaign) {
    Schedule schedule = {.campaign = campaign,
                         .worker_count = campaign->plan->sweep ? 1 : campaign->plan->jobs,
                         .started = seconds_now()};
    schedule.workers = allocate(schedule.worker_count, sizeof *schedule.workers);
    for (Target target = 0; target < TARGET_COUNT; target++)
        schedule.minimised[target] = campaign->inputs[target];
    open_lanes(&schedule);
    for (bool busy = true; busy;) {
        busy = false;
        for (size_t i = 0; i < schedule.worker_count; i++)
            busy |= attend(&schedule, &schedule.workers[i]);
        save_now_and_then(&schedule);
        sleep_seconds(busy ? 0.05 : 0);
    }
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    if (!must_stop(&schedule))
        doubt_idle_fuzzers(&schedule);
    free(schedule.workers);
}
