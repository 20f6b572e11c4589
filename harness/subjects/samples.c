#include "harness/subjects/samples.h"

#include "harness/subjects/answer.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *fen;
    const char *moves[4];
    unsigned depth;
} probes[SAMPLE_COUNT] = {
    [START_2] = {ARB_START_FEN, {NULL}, 2},
    [START_3] = {ARB_START_FEN, {NULL}, 3},
    [START_1] = {ARB_START_FEN, {NULL}, 1},
    [FROM_FEN] = {"6k1/5pp1/8/8/8/8/1PP5/1K1N4 w - - 0 1", {NULL}, 2},
    /* White moves last, so that an engine which plays only that move leaves the start, too. */
    [AFTER_MOVES] = {ARB_START_FEN, {"e2e3", "d7d6", "g1f3"}, 2},
    [NO_MOVES] = {"R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1", {NULL}, 2},
};

/* Seconds. */
typedef struct {
    double for_fence;
    double for_counts; /* after the fence, while they are still to come */
} Patience;

static const double SETTLING = 0.02;
enum { MOST_SAMPLE_BYTES = 1 << 17, TRIES_AFTER_CRASHES = 3 };

/* What can be told of an answer before its layout is known. */
typedef struct {
    size_t rows;
    uint64_t row_sum;
    bool numbers; /* above the depth, of which an error may have an echo */
    bool total;
    bool search;
} Glance;

static void prepare_probe(size_t index, Case *test_case, Sample *sample) {
    arb_position start;
    arb_state state;
    arb_fen_read(probes[index].fen, ARB_STANDARD, &start, NULL, NULL);
    case_reset(test_case, &start);
    arb_load_valid(&state, arb_bitboard(), &start);
    for (const char *const *text = probes[index].moves; *text; text++) {
        arb_move move;
        arb_uci_read(&state, *text, &move, NULL);
        arb_play(&state, move, &state);
        case_push(test_case, move);
    }
    sample->depth = probes[index].depth;
    sample->nodes = arb_count(&state, sample->depth);
    sample->moves = (size_t)arb_count(&state, 1);
}

Sampler sampler_new(Counter *counter, Answer *trouble) {
    Sampler sampler = {counter, allocate(1, sizeof(Answer)), .trouble = trouble};
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        prepare_probe(i, &sampler.cases[i], &sampler.samples[i]);
    return sampler;
}

void sampler_free(Sampler *sampler) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        case_free(&sampler->cases[i]);
        text_free(&sampler->samples[i].output);
    }
    free(sampler->answer);
}

static void glance_at(Glance *glance, const Sample *sample, const char *line) {
    Tokens tokens;
    tokens_split(line, false, &tokens);
    if (tokens_include(&tokens, "bestmove") || tokens_include(&tokens, "score") ||
        tokens_include(&tokens, "pv") || tokens_include(&tokens, "currmove")) {
        glance->search = glance->search || (!glance->total && glance->rows == 0);
        return;
    }
    if (tokens_include(&tokens, "pong"))
        return; /* a second reply to an earlier fence */
    bool has_move = false, has_total = false;
    uint64_t last = 0;
    for (const Token *token = tokens.at; token < tokens.at + tokens.count; token++) {
        has_move |= token->kind >= TOKEN_SHORT_MOVE;
        if (token->kind != TOKEN_NUMBER)
            continue;
        last = token->value;
        glance->numbers |= last > sample->depth;
        has_total |= last == sample->nodes || (glance->rows > 1 && last == glance->row_sum);
    }
    glance->rows += has_move;
    glance->row_sum += has_move ? last : 0;
    glance->total |= has_total && !has_move;
}

bool shows_counts(const char *text) {
    const Sample start = {.depth = 2, .nodes = 400, .moves = 20};
    Glance glance = {0};
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        glance_at(&glance, &start, line + (*line == '\n'));
        if (!*line)
            break;
    }
    return glance.total || glance.rows > start.moves / 2;
}

/* After the fence: how long to wait for more. */
static double silence_for(const Sampler *sampler, const Glance *glance, const Sample *sample,
                          Patience patience) {
    if (glance->total)
        return 0;
    if (glance->rows == 0 ? !glance->numbers : glance->rows < sample->moves)
        return glance->rows ? fmax(patience.for_counts, 0.25) : patience.for_counts;
    return sampler->late ? 0.25 : SETTLING;
}

static void record(Sample *sample, const char *line) {
    if (sample->output.length < MOST_SAMPLE_BYTES)
        text_printf(&sample->output, "%s\n", line);
}

/* False, with the cause in the answer, if the process failed. */
static bool listen(Sampler *sampler, Sample *sample, Patience patience, Glance *glance) {
    Counter *counter = sampler->counter;
    Child *child = &counter->child;
    const double deadline = seconds_now() + patience.for_fence + patience.for_counts;
    bool fenced = counter->fenceless;
    while (!glance->search) {
        const double silence = fenced ? silence_for(sampler, glance, sample, patience) : INFINITY;
        char *line;
        const ChildEvent event = child_read(child, fmin(deadline, seconds_now() + silence), &line);
        if (event == CHILD_SILENT && fenced)
            break;
        if (event == CHILD_CLOSED && !counter->protocol->is_fence) {
            line = child_half_line(child);
            record(sample, line);
            glance_at(glance, sample, line);
            return child_succeeded(child, sampler->answer);
        }
        if (event != CHILD_LINE) {
            child_fail(child, event, sampler->answer);
            return false;
        }
        if (counter->protocol->is_fence && counter->protocol->is_fence(counter, line)) {
            fenced = true;
            continue;
        }
        record(sample, line);
        glance_at(glance, sample, line);
        sampler->late |= fenced && *line;
    }
    return true;
}

static Heard probe(Sampler *sampler, SampleId index, Patience patience) {
    Counter *counter = sampler->counter;
    Sample *sample = &sampler->samples[index];
    const Question question = {.topic = ASK_COUNT,
                               .test_case = sampler->cases[index],
                               .depth = sample->depth,
                               .timeout = counter->subject.spec.timeout};
    Glance glance = {0};
    answer_reset(sampler->answer);
    sample->answered = false;
    text_clear(&sample->output);
    if (!counter->protocol->pose(counter, &question, sampler->answer) ||
        !listen(sampler, sample, patience, &glance)) {
        if (sampler->trouble->reply == REPLY_OK)
            memcpy(sampler->trouble, sampler->answer, offsetof(Answer, listed));
        return HEARD_FAILURE;
    }
    if (glance.search) {
        child_stop(&counter->child);
        return HEARD_SEARCH;
    }
    sample->answered = true;
    return glance.numbers || glance.rows ? HEARD_COUNTS : HEARD_NOTHING;
}

/* Some engines crash now and then, as when they divide by a time of 0. */
static Heard probe_until_answered(Sampler *sampler, SampleId index, Patience patience) {
    Heard heard = probe(sampler, index, patience);
    for (int tries = 1; tries < TRIES_AFTER_CRASHES; tries++)
        if (heard == HEARD_FAILURE && sampler->answer->reply == REPLY_CRASHED)
            heard = probe(sampler, index, patience);
    return heard;
}

static Heard probe_first(Sampler *sampler, bool patient, bool threaded) {
    Counter *counter = sampler->counter;
    Patience patience = patient ? (Patience){counter->subject.spec.timeout, threaded ? 1.5 : 0.3}
                                : (Patience){0.5, threaded ? 0.25 : SETTLING};
    if (counter->fenceless) /* nothing tells when it has started */
        patience.for_counts += 2 * counter->start_seconds;
    const Heard heard = probe(sampler, START_2, patience);
    /* A fault may strike any probe, so a crash on one does not rule the command out. */
    const bool retries = heard == HEARD_FAILURE && (sampler->answer->reply != REPLY_HUNG ||
                                                    sampler->samples[START_2].output.length);
    return retries && counter->subject.loads_fen ? probe(sampler, FROM_FEN, patience) : heard;
}

static Heard run_again(Sampler *sampler, bool *stream_setting) {
    *stream_setting = true;
    child_stop(&sampler->counter->child);
    return sampler_run(sampler, true);
}

Heard sampler_run(Sampler *sampler, bool patient) {
    Counter *counter = sampler->counter;
    Streams *streams = &counter->streams;
    const double timeout = counter->subject.spec.timeout;
    /* Such a command often counts in the search thread, and answers after the fence. */
    const bool threaded = starts_with(counter->command, "go ") || counter->subject.spec.perft;
    sampler->late = counter->fenceless;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        sampler->samples[i].answered = false;
        text_clear(&sampler->samples[i].output);
    }
    const Heard heard = probe_first(sampler, patient, threaded);
    if (heard <= HEARD_COUNTS && !streams->merges_errors &&
        !shows_counts(text_string(&sampler->samples[START_2].output)) &&
        shows_counts(child_errors(&counter->child)))
        return run_again(sampler, &streams->merges_errors);
    for (SampleId id = START_2; heard == HEARD_COUNTS && id < SAMPLE_COUNT && !interrupted();
         id++) {
        if (sampler->samples[id].answered ||
            !subject_can_start(&counter->subject, &sampler->cases[id]))
            continue;
        const Patience patience = {timeout,
                                   sampler->late || threaded ? fmin(timeout, 1) : SETTLING};
        const bool unheard = probe_until_answered(sampler, id, patience) == HEARD_NOTHING;
        if (unheard && id != NO_MOVES && !streams->terminal && counter->protocol->is_fence)
            return run_again(sampler, &streams->terminal);
    }
    return heard;
}
