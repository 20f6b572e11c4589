#include "harness/check/feed.h"

#include "harness/check/mix.h"
#include "harness/check/sweep_feed.h"
#include "harness/judge/choices.h"
#include "harness/judge/examine_search.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CASES_AHEAD = 128, STRETCHES_AHEAD = 4 };

struct Feed {
    const CheckOptions *options;
    const Session *session;
    uint64_t cases; /* handed out */
    bool has_ended;

    size_t file_index;
    SourceOptions reading;
    Source *source;
    uint64_t inferred_chess960;

    Mix *mix; /* NULL unless the run makes its own cases */
    SweepFeed sweep;
};

Reach reach_of(const CheckOptions *options, const Session *session) {
    const Subject *subject = session->subject;
    return (Reach){
        .loads_fen = subject->loads_fen,
        .prefers_games = session->conventions->fens != FENS_TRUSTED,
        .plays_moves = subject->plays_moves,
        .chess960 = subject->chess960,
        .only_chess960 = options->reading.chess960 && subject->chess960 && subject->loads_fen,
        .looks_ahead = subject_answers(subject, ASK_COUNT) || subject_answers(subject, ASK_SAN),
        .longest_game = options->longest_game ? options->longest_game : DEFAULT_LONGEST_GAME,
        .only_searches = only_searches(subject),
        .statuses = subject_answers(subject, ASK_STATUS),
        .san = subject->backend || subject_answers(subject, ASK_SAN)};
}

Feed *feed_open(const CheckOptions *options, const Session *session) {
    Feed *feed = allocate(1, sizeof *feed);
    feed->options = options;
    feed->session = session;
    feed->reading = options->reading;
    feed->reading.deadline = options->seconds > 0 ? seconds_now() + options->seconds : 0;
    if (!options->file_count && !options->sweep && !options->single) {
        const Reach reach = reach_of(options, session);
        feed->mix = mix_open(options->seed, &reach, session);
    }
    if (options->sweep)
        feed->sweep = sweep_feed_start(options, session->subject);
    return feed;
}

const Generator *feed_generator(const Feed *feed) {
    return feed->mix ? mix_generator(feed->mix) : NULL;
}

static bool next_record(Feed *feed, Job *job) {
    const CheckOptions *options = feed->options;
    for (; feed->file_index < options->file_count; feed->file_index++) {
        const char *file = options->files[feed->file_index];
        if (!feed->source)
            feed->source = source_open(file, &feed->reading);
        const Record *record = source_next(feed->source);
        if (record) {
            feed->inferred_chess960 += record_is_a_case(record) && record->inferred_chess960;
            job_from_record(job, JOB_FILE, record->file ? record->file : file, record);
            return true;
        }
        if (source_was_stopped(feed->source))
            return false;
        source_close(feed->source);
        feed->source = NULL;
    }
    return false;
}

static bool next_case(Feed *feed, Job *job) {
    const CheckOptions *options = feed->options;
    if (options->file_count)
        return next_record(feed, job);
    if (feed->mix) {
        mix_next(feed->mix, feed->cases, job);
        return true;
    }
    if (options->sweep)
        return sweep_feed_next(&feed->sweep, job);
    job->generated.theme = THEME_COUNT;
    job->kind = JOB_SINGLE;
    case_copy(&job->generated.test_case, &options->single->test_case);
    job->generated.first_ply = job->generated.test_case.length;
    return feed->cases == 0;
}

size_t feed_jobs_ahead(const Feed *feed) {
    return feed->sweep.in_stretches ? STRETCHES_AHEAD : CASES_AHEAD;
}

void feed_take_back(Feed *feed, const Job *job) {
    if (feed->options->sweep)
        sweep_feed_take_back(&feed->sweep, job);
}

bool feed_next(Feed *feed, Job *job) {
    job->file = NULL;
    job->line_number = job->game_number = job->count_count = 0;
    job->is_game = false;
    if (feed->has_ended || (feed->options->cases && feed->cases == feed->options->cases))
        return false;
    feed->has_ended = !next_case(feed, job);
    job->index = feed->cases;
    feed->cases += !feed->has_ended && job->kind != JOB_REMARK;
    return !feed->has_ended;
}

void feed_report(Feed *feed, Result *result) {
    const CheckOptions *options = feed->options;
    if (feed->inferred_chess960)
        string_list_printf(&result->notes,
                           "Chess960 was inferred from the castling rights of %" PRIu64
                           " case%s: KQkq means the outermost rooks there",
                           feed->inferred_chess960, feed->inferred_chess960 == 1 ? "" : "s");
    if (feed->mix || (interrupted() && !options->sweep))
        return;
    /* A limit that was met exactly at the end has cut nothing off. */
    Job rest = {0};
    const bool is_stdin = feed->file_index < options->file_count &&
                          strcmp(options->files[feed->file_index], "-") == 0;
    const bool has_more =
        !feed->has_ended && ((is_stdin && !options->cases) || next_case(feed, &rest));
    if (options->sweep)
        sweep_feed_report(&feed->sweep, !has_more, result);
    else if (has_more || (feed->source && source_was_stopped(feed->source)))
        string_list_printf(&result->inconclusive_reasons, "the run stopped before the end of %s",
                           options->file_count ? options->files[feed->file_index] : "its cases");
    job_free(&rest);
}

void feed_close(Feed *feed) {
    if (feed->source)
        source_close(feed->source);
    mix_close(feed->mix);
    free(feed);
}

static bool is_asked(const Session *session, const Reach *reach, const Situation *situation) {
    char name[16];
    SAY(name, "%.*s", (int)strcspn(situation->name, "-"), situation->name);
    if (situation->need < NEEDS_TOPIC || !subject_answers(session->subject, topic_named(name)))
        return false;
    if (situation->need == NEEDS_LONG_KEYS)
        return reach->loads_fen && session->conventions->key.bits >= LEAST_KEY_BITS;
    return situation->need == NEEDS_TOPIC ||
           (reach->plays_moves &&
            (situation->need == NEEDS_TOPIC_AND_PLAY || reach->longest_game > LONG_PGN_PLIES + 1));
}

/* Games from the start position come to these too seldom to wait for, or never. */
static bool needs_a_fen(SituationId id) {
    return id == AT_NO_RIGHT || id == AT_CASTLING_BESIDE_KING || id == AT_MANY_PIECES ||
           id == AT_LIKE_CHECKERS || id == AT_ONLY_EN_PASSANT || id == AT_BLOCKADE;
}

bool situation_applies(const CheckOptions *options, const Session *session,
                       const Situation *situation) {
    const Reach reach = reach_of(options, session);
    const SituationId id = (SituationId)(situation - situation_at(0));
    if ((!reach.loads_fen && needs_a_fen(id)) || (reach.only_chess960 && id == AT_CLOCK_CARRY) ||
        (!reach.plays_moves && id == AT_CASTLING_960_PLAYED))
        return false;
    return (reach_meets(&reach, situation->need) && can_be_shown(session, id)) ||
           is_asked(session, &reach, situation);
}
