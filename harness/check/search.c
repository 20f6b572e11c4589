#include "harness/check/search.h"

#include "harness/cases/generate/generator.h"
#include "harness/check/time_limit.h"
#include "harness/referee/referee.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Shares of --seconds, and of --cases. */
static const double SHARE_OF_ONE_JOB = 0.3, SHARE_FOR_GAMES = 0.15;
enum { CASES_A_GAME_SEARCH = 20 };

/* A run that was given no limit lets a slow engine finish the first round of probes, and gives
 * longer to confirm what they showed. */
static const double GRACE_WITHOUT_LIMIT = 60;

struct SearchRun {
    const CheckOptions *options;
    Subject *subject; /* the referee's own; NULL if it has nothing to do */
    FindingList stored;
    Dialogue *replays;
    RefereePlan plan;
    SearchReport report;
    atomic_bool is_called_off;
    pthread_t thread;
    bool has_thread, has_run;
    double seconds; /* that the cases had to wait */
};

static bool explores(const CheckOptions *options) {
    return options->search != SEARCH_SKIPPED && !options->conversation && !options->file_count &&
           !options->sweep && !options->single;
}

static void set_deadlines(SearchRun *run) {
    const CheckOptions *options = run->options;
    RefereePlan *plan = &run->plan;
    const bool is_alone = options->search == SEARCH_ONLY;
    const double seconds =
        options->seconds * (options->jobs == 1 && !is_alone ? SHARE_OF_ONE_JOB : 1);
    /* A run without end still has to come to its findings. */
    plan->game_searches = options->cases ? options->cases / (is_alone ? 1 : CASES_A_GAME_SEARCH) + 1
                          : seconds > 0  ? 0
                                         : 10000;
    if (seconds <= 0)
        return;
    plan->deadline = seconds_now() + seconds;
    plan->game_seconds = options->seconds * SHARE_FOR_GAMES;
    plan->games_fill_time = is_alone;
    plan->probes_until =
        options->has_no_limit ? seconds_now() + MOST_DEFAULT_SECONDS : plan->deadline;
    plan->grace = options->has_no_limit ? GRACE_WITHOUT_LIMIT : GRACE_SECONDS;
}

static void *referee(void *argument) {
    SearchRun *run = argument;
    set_deadlines(run);
    referee_run(run->subject, &run->plan, &run->report);
    return NULL;
}

static void take_stored(SearchRun *run, FindingList *baseline) {
    size_t kept = 0;
    for (size_t i = 0; i < baseline->count; i++) {
        if (baseline->items[i].conversation)
            finding_list_add(&run->stored, &baseline->items[i]);
        else
            baseline->items[kept++] = baseline->items[i];
    }
    baseline->count = kept;
}

static void add_replay(SearchRun *run, const char *text) {
    Dialogue *replay = &run->replays[run->plan.replay_count];
    Text problem = {0};
    if (dialogue_read(text, replay, &problem)) {
        run->plan.replay_count++;
    } else {
        string_list_printf(&run->report.notes, "a conversation in the baseline cannot be read: %s",
                           text_string(&problem));
        dialogue_free(replay);
    }
    text_free(&problem);
}

/* A run that explores looks for every limit anyway. */
static bool needs_replay(const SearchRun *run, const Finding *stored) {
    return run->options->search != SEARCH_SKIPPED && !(explores(run->options) && stored->greatest);
}

SearchRun *search_run_start(const CheckOptions *options, Subject *subject, FindingList *baseline) {
    SearchRun *run = allocate(1, sizeof *run);
    run->options = options;
    take_stored(run, baseline);
    run->replays = allocate(run->stored.count + 1, sizeof *run->replays);
    run->plan = (RefereePlan){.seed = options->seed,
                              .is_repeatable = options->cases > 0,
                              .longest_game = options->longest_game ? options->longest_game
                                                                    : DEFAULT_LONGEST_GAME,
                              .replays = run->replays,
                              .only_replays = !explores(options),
                              .is_called_off = &run->is_called_off};
    if (options->conversation)
        add_replay(run, options->conversation);
    for (size_t i = 0; i < run->stored.count; i++)
        if (needs_replay(run, &run->stored.items[i]))
            add_replay(run, run->stored.items[i].conversation);
    if (!subject_may_search(subject) || (!explores(options) && run->plan.replay_count == 0))
        return run;
    run->subject = subject_clone(subject);
    run->has_thread = options->jobs > 1 && pthread_create(&run->thread, NULL, referee, run) == 0;
    /* The cases are the quicker to find something, and their process is running. They wait only
     * where they are to get the seconds that the referee leaves, or would never end. */
    const bool cases_wait =
        options->seconds > 0 ? !options->fail_fast : explores(options) && !options->cases;
    if (!run->has_thread && cases_wait) {
        const double started = seconds_now();
        subject_restart(subject);
        referee(run);
        run->has_run = true;
        run->seconds = seconds_now() - started;
    }
    return run;
}

double search_run_seconds_waited(const SearchRun *run) {
    return run->seconds;
}

double search_run_seconds_left(const SearchRun *run) {
    return fmax(run->options->seconds - run->seconds,
                run->options->seconds * (1 - SHARE_OF_ONE_JOB));
}

static bool has_fault_in_moves(const Result *result) {
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->blame == BLAME_SUBJECT && finding->severity == SEVERITY_FAULT)
            return true;
    }
    return false;
}

/* The limits that both the referee and the cases can run into, by their ids. */
static const struct {
    const char *of_search, *of_cases;
    SafeMeasure measure;
} twins[] = {{"search.limit.line", "long-line", SAFE_PLIES},
             {"search.limit.plies", "long-game", SAFE_PLIES},
             {"search.limit.moves", "many-moves", SAFE_MOVES},
             {"search.limit.pieces", "many-pieces", SAFE_PIECES},
             {"search.limit.move-number", "high-move-number", SAFE_MOVE_NUMBER}};

/* A limit that the cases ran into as well is said once, by them. */
static bool is_limit_of_cases(const Finding *finding, const Result *result) {
    for (size_t twin = 0; twin < COUNT_OF(twins); twin++)
        for (size_t i = 0;
             strcmp(finding->id, twins[twin].of_search) == 0 && i < result->findings.count; i++)
            if (strstr(result->findings.items[i].id, twins[twin].of_cases))
                return true;
    return false;
}

/* A search can give a legal move from a list that is cut short, so the cases may know better. */
static void lower_safe_extremes(uint64_t safe[SAFE_MEASURES], const Finding *finding) {
    for (size_t twin = 0; twin < COUNT_OF(twins); twin++) {
        const SafeMeasure measure = twins[twin].measure;
        if (!strstr(finding->id, twins[twin].of_cases) || finding->greatest >= safe[measure])
            continue;
        safe[measure] = finding->greatest;
        if (measure == SAFE_PLIES)
            safe[SAFE_BYTES] = 0; /* it was the line of the longer game */
    }
}

static char *reproduce_command(const SearchRun *run, const Finding *finding) {
    Text command = {0};
    text_add(&command, "arbiter check");
    subject_add_option(&run->subject->spec, &command);
    if (finding->greatest && run->plan.longest_game != DEFAULT_LONGEST_GAME)
        text_printf(&command, " --longest-game %zu", run->plan.longest_game);
    text_add(&command, finding->severity == SEVERITY_ADVICE ? " --fail-on advice" : "");
    text_add(&command, " --conversation ");
    text_add_shell_word(&command, finding->conversation);
    return text_take(&command);
}

static void fail_article(const Finding *finding, Result *result) {
    const char *article = law_article(titled_law(finding->rule));
    for (size_t i = 0; article && finding->severity != SEVERITY_ADVICE && i < result->article_count;
         i++)
        if (strcmp(result->articles[i].article, article) == 0) {
            result->articles[i].state = ARTICLE_FAILED;
            result->articles[i].reason = NULL;
        }
}

/* A cause that is on the list is accepted, unless it is a limit which has come down. */
static bool is_accepted(const Finding *finding, const FindingList *accepted) {
    const Finding *same = finding_list_find(accepted, finding->id);
    return same && finding->greatest >= same->greatest;
}

static void add_findings(SearchRun *run, Result *result) {
    const bool blames_moves = has_fault_in_moves(result);
    FindingList *findings = &run->report.findings;
    size_t left_out = 0;
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        const Finding *stored = finding_list_find(&run->stored, finding->id);
        const bool follows = blames_moves && string_list_has(&run->report.derivative, finding->id);
        if (!stored && (follows || is_limit_of_cases(finding, result))) {
            left_out += follows;
            finding_free(finding);
            continue;
        }
        finding->known |= is_accepted(finding, &run->stored);
        finding->reproduce = reproduce_command(run, finding);
        fail_article(finding, result);
        finding_list_add(&result->findings, finding);
    }
    findings->count = 0;
    if (left_out > 0)
        string_list_add(&result->notes, "what else its search gets wrong may follow from the "
                                        "faults in its moves, and is listed once they are mended");
}

/* Puts each finding's conversation to the older build: what that gets wrong too is known. */
static void compare_with_base(SearchRun *run) {
    FindingList *findings = &run->report.findings;
    SubjectSpec spec = run->options->subject;
    spec.target = run->options->base.target;
    spec.transcript = NULL;
    Text problem = {0};
    bool bad_usage;
    Subject *base =
        spec.target && findings->count ? subject_open(&spec, &problem, &bad_usage) : NULL;
    if (base) {
        Dialogue *replays = allocate(findings->count, sizeof *replays);
        RefereePlan plan = {.is_repeatable = true,
                            .longest_game = run->plan.longest_game,
                            .replays = replays,
                            .only_replays = true};
        for (size_t i = 0; i < findings->count; i++)
            plan.replay_count += dialogue_read(findings->items[i].conversation,
                                               &replays[plan.replay_count], &problem);
        SearchReport shared = {0};
        referee_run(base, &plan, &shared);
        for (size_t i = 0; i < findings->count; i++) {
            findings->items[i].known = is_accepted(&findings->items[i], &shared.findings);
            dialogue_free(&replays[i]);
        }
        search_report_free(&shared);
        free(replays);
        subject_close(base);
    }
    text_free(&problem);
}

static void settle_stored(SearchRun *run, Result *result) {
    for (size_t i = 0; i < run->stored.count; i++) {
        Finding *stored = &run->stored.items[i];
        const bool shows = finding_list_find(&result->findings, stored->id) != NULL;
        if (!shows && run->report.is_settled) {
            finding_list_add(&result->fixed, stored);
            continue;
        }
        if (!shows)
            string_list_printf(&result->notes, "the baseline's %s could not be asked again",
                               stored->id);
        finding_free(stored);
    }
    run->stored.count = 0;
}

static void add_summary(const SearchRun *run, Result *result) {
    const SearchReport *report = &run->report;
    const CheckOptions *options = run->options;
    const bool is_whole = report->has_search && report->is_settled &&
                          (report->has_put_first_round || !explores(options));
    const bool is_required =
        options->search == SEARCH_ONLY || options->required.search ||
        (options->has_no_limit && report->has_search && !report->has_put_first_round);
    result->search = report->summary;
    for (size_t i = 0; i < result->findings.count; i++)
        lower_safe_extremes(result->search.safe, &result->findings.items[i]);
    if (report->has_search)
        string_list_add(&result->checked, "search");
    else if (run->subject)
        string_list_add(&result->not_checked, "search");
    for (size_t i = 0; i < report->notes.count; i++)
        string_list_add(&result->notes, report->notes.items[i]);
    if (!is_whole && is_required)
        string_list_add(&result->inconclusive_reasons,
                        report->has_search
                            ? "not all that the referee asks of a search could be put and confirmed"
                            : "no search could be refereed");
}

void search_run_finish(SearchRun *run, Result *result) {
    run->is_called_off =
        run->options->fail_fast && has_new_finding(&result->findings, run->options->fail_on);
    if (run->has_thread)
        pthread_join(run->thread, NULL);
    else if (run->subject && !run->has_run && !run->is_called_off)
        referee(run);
    /* How far it had come depends on the clock. */
    if (run->is_called_off)
        search_report_free(&run->report);
    compare_with_base(run);
    add_findings(run, result);
    settle_stored(run, result);
    add_summary(run, result);
    for (size_t i = 0; i < run->plan.replay_count; i++)
        dialogue_free(&run->replays[i]);
    free(run->replays);
    finding_list_free(&run->stored);
    search_report_free(&run->report);
    if (run->subject)
        subject_close(run->subject);
    free(run);
}
