#include "harness/check/feed.h"

#include "harness/support/assets.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CORPUS_EVERY = 3, TELLING_PLIES = 3 };

struct Feed {
    const CheckOptions *options;
    const Session *session;
    uint64_t cases; /* handed out */
    bool has_ended;

    size_t file_index;
    SourceOptions reading;
    Source *source;
    uint64_t inferred_chess960;

    Generator *generator;
    Job *corpus;
    size_t corpus_count, corpus_capacity, corpus_used;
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
        .statuses = subject_answers(subject, ASK_STATUS),
        .san = subject->backend || subject_answers(subject, ASK_SAN)};
}

static char *describe(const Record *record) {
    Text text = {0};
    if (record->game_number)
        text_printf(&text, "game %" PRIu64 ": ", record->game_number);
    text_add(&text, record->message);
    if (record->article)
        text_printf(&text, " (FIDE %s)", record->article);
    return text_take(&text);
}

static bool is_a_case(const Record *record) {
    return record->kind == RECORD_POSITION || record->kind == RECORD_GAME;
}

static void fill_job(Job *job, JobKind kind, const char *file, const Record *record) {
    job->kind = is_a_case(record) ? kind : JOB_REMARK;
    job->file = file;
    job->line_number = record->line_number;
    job->game_number = record->game_number;
    job->is_game = record->kind == RECORD_GAME;
    job->lawful_wins = record->lawful_wins;
    job->generated.theme = THEME_COUNT;
    job->generated.first_ply = job->is_game ? record->first_ply : record->test_case.length;
    job->count_count = record->kind == RECORD_POSITION ? record->count_count : 0;
    memcpy(job->counts, record->counts, job->count_count * sizeof *job->counts);
    case_copy(&job->generated.test_case, &record->test_case);
    if (record->kind == RECORD_ERROR) {
        job->error = describe(record);
    } else if (record->kind == RECORD_WARNING) {
        job->warning = describe(record);
    } else if (record->kind == RECORD_FAULT) {
        Finding *finding =
            add_file_finding(job, record->game_number ? KIND_GAME : KIND_MOVES, record->cause,
                             record->move ? record->move : record->message);
        finding->summary = copy_string(record->message);
        finding->rule = copy_string(record->article);
        finding->text = copy_string(record->move);
        finding->actual = copy_string(record->move);
    }
}

static void load_corpus_file(Feed *feed, const Asset *asset) {
    const Subject *subject = feed->session->subject;
    Source *source = source_open_memory(asset->text, asset->size, &(SourceOptions){0});
    for (const Record *record; (record = source_next(source));) {
        /* Some of our games go on past a draw on purpose. */
        if (record->kind == RECORD_WARNING ||
            (is_a_case(record) && !session_takes(feed->session, &record->test_case)))
            continue;
        feed->corpus = grow(feed->corpus, &feed->corpus_capacity, feed->corpus_count + 1,
                            sizeof *feed->corpus);
        Job *job = &feed->corpus[feed->corpus_count++];
        *job = (Job){0};
        fill_job(job, JOB_CORPUS, asset->path, record);
        if (!subject->backend && job->is_game && record->test_case.length > TELLING_PLIES)
            job->generated.first_ply = record->test_case.length - TELLING_PLIES;
    }
    source_close(source);
}

/* A slow subject may never get through it, so for third parties its files are mixed. */
static void load_corpus(Feed *feed) {
    for (const Asset *asset = assets; asset->path; asset++)
        if (starts_with(asset->path, "corpus/"))
            load_corpus_file(feed, asset);
    Random random = random_stream(feed->options->seed, UINT64_MAX - 1);
    for (size_t count = feed->corpus_count; count > 1 && !feed->session->subject->backend;
         count--) {
        Job *other = &feed->corpus[random_below(&random, (int)count)];
        const Job last = feed->corpus[count - 1];
        feed->corpus[count - 1] = *other;
        *other = last;
    }
}

Feed *feed_open(const CheckOptions *options, const Session *session) {
    Feed *feed = allocate(1, sizeof *feed);
    feed->options = options;
    feed->session = session;
    feed->reading = options->reading;
    feed->reading.deadline = options->seconds > 0 ? seconds_now() + options->seconds : 0;
    if (!options->file_count && !options->sweep && !options->single) {
        const Reach reach = reach_of(options, session);
        feed->generator = generator_new(options->seed, &reach);
        load_corpus(feed);
    }
    return feed;
}

const Generator *feed_generator(const Feed *feed) {
    return feed->generator;
}

static bool next_record(Feed *feed, Job *job) {
    const CheckOptions *options = feed->options;
    for (; feed->file_index < options->file_count; feed->file_index++) {
        const char *file = options->files[feed->file_index];
        if (!feed->source)
            feed->source = source_open(file, &feed->reading);
        const Record *record = source_next(feed->source);
        if (record) {
            feed->inferred_chess960 += is_a_case(record) && record->inferred_chess960;
            fill_job(job, JOB_FILE, record->file ? record->file : file, record);
            return true;
        }
        if (source_was_stopped(feed->source))
            return false;
        source_close(feed->source);
        feed->source = NULL;
    }
    return false;
}

static void next_generated(Feed *feed, Job *job) {
    const Subject *subject = feed->session->subject;
    const bool corpus_first = subject->backend || !subject->loads_fen;
    if (feed->corpus_used < feed->corpus_count &&
        (corpus_first || feed->cases % CORPUS_EVERY == 0)) {
        Job *stored = &feed->corpus[feed->corpus_used++];
        const Job emptied = *job;
        *job = *stored;
        *stored = emptied;
        return;
    }
    job->kind = generate_guided(feed->generator, &job->generated) ? JOB_GENERATED : JOB_TO_GENERATE;
}

static bool next_case(Feed *feed, Job *job) {
    const CheckOptions *options = feed->options;
    if (options->file_count)
        return next_record(feed, job);
    if (feed->generator) {
        next_generated(feed, job);
        return true;
    }
    job->generated.theme = THEME_COUNT;
    job->kind = options->sweep ? JOB_SWEEP : JOB_SINGLE;
    if (options->single)
        case_copy(&job->generated.test_case, &options->single->test_case);
    else
        job->generated.test_case.length = 0;
    job->generated.first_ply = job->generated.test_case.length;
    return options->sweep ? sweep_next(options->sweep, &job->generated.test_case.start)
                          : feed->cases == 0;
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
    if (feed->generator || interrupted())
        return;
    /* A limit that was met exactly at the end has cut nothing off. */
    Job rest = {0};
    const bool is_stdin = feed->file_index < options->file_count &&
                          strcmp(options->files[feed->file_index], "-") == 0;
    const bool has_more =
        !feed->has_ended && ((is_stdin && !options->cases) || next_case(feed, &rest));
    if (has_more || (feed->source && source_was_stopped(feed->source)))
        string_list_printf(&result->inconclusive_reasons, "the run stopped before the end of %s",
                           options->file_count ? options->files[feed->file_index] : "its cases");
    else if (options->sweep)
        string_list_printf(&result->notes, "the sweep was complete: %" PRIu64 " positions",
                           feed->cases);
    job_free(&rest);
}

void feed_close(Feed *feed) {
    if (feed->source)
        source_close(feed->source);
    generator_free(feed->generator);
    for (size_t i = 0; i < feed->corpus_count; i++)
        job_free(&feed->corpus[i]);
    free(feed->corpus);
    free(feed);
}
