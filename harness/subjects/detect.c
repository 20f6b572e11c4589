/* Finds the perft command that a Counter knows, by trying each on a few small positions. */
#include "harness/subjects/answer.h"
#include "harness/subjects/counter.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { START_2, START_3, START_1, FROM_FEN, AFTER_MOVES, NO_MOVES, PROBE_COUNT };

static const struct {
    const char *fen;
    const char *moves[3];
    unsigned depth;
} probes[PROBE_COUNT] = {
    [START_2] = {ARB_START_FEN, {NULL}, 2},
    [START_3] = {ARB_START_FEN, {NULL}, 3},
    [START_1] = {ARB_START_FEN, {NULL}, 1},
    [FROM_FEN] = {"6k1/5pp1/8/8/8/8/1PP5/1K1N4 w - - 0 1", {NULL}, 2},
    [AFTER_MOVES] = {ARB_START_FEN, {"e2e3", "d7d6"}, 2},
    [NO_MOVES] = {"R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1", {NULL}, 2},
};

/* Seconds. The first round is hasty; if it finds nothing, a patient one follows. */
typedef struct {
    double for_fence;
    double for_counts; /* after the fence, while they are still to come */
} Patience;

static const double SETTLING = 0.02;
enum { LIKELY_COMMANDS = 3, MOST_SAMPLE_BYTES = 1 << 17 };

typedef enum { HEARD_NOTHING, HEARD_COUNTS, HEARD_SEARCH, HEARD_FAILURE } Heard;

/* What can be told of an answer before its layout is known. */
typedef struct {
    size_t rows;
    uint64_t row_sum;
    bool numbers; /* above the depth, of which an error may have an echo */
    bool total;
    bool search;
} Glance;

typedef struct {
    Counter *counter;
    Answer *answer;
    Answer *trouble;
    Case lines[PROBE_COUNT];
    Sample samples[PROBE_COUNT];
    bool late;
} Detection;

/* What one command turned out to give. */
typedef struct {
    const PerftCommand *command;
    Layout layout;
    unsigned listing_depth;
    bool counts_each_move, late, mute_without_moves, loads_fen, plays_moves;
    int merit;
} Dialect;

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

/* After the fence: how long to wait for more. */
static double silence_for(const Detection *detection, const Glance *glance, const Sample *sample,
                          Patience patience) {
    if (glance->total)
        return 0;
    if (glance->rows == 0 ? !glance->numbers : glance->rows < sample->moves)
        return glance->rows ? fmax(patience.for_counts, 0.25) : patience.for_counts;
    return detection->late ? 0.25 : SETTLING;
}

static void record(Sample *sample, const char *line) {
    if (sample->output.length < MOST_SAMPLE_BYTES)
        text_printf(&sample->output, "%s\n", line);
}

/* False, with the cause in the answer, if the process failed. */
static bool listen(Detection *detection, Sample *sample, Patience patience, Glance *glance) {
    Counter *counter = detection->counter;
    Child *child = &counter->child;
    const double deadline = seconds_now() + patience.for_fence + patience.for_counts;
    bool fenced = counter->fenceless;
    while (!glance->search) {
        const double silence = fenced ? silence_for(detection, glance, sample, patience) : INFINITY;
        char *line;
        const ChildEvent event = child_read(child, fmin(deadline, seconds_now() + silence), &line);
        if (event == CHILD_SILENT && fenced)
            break;
        if (event == CHILD_CLOSED && !counter->protocol->is_fence) {
            line = child_half_line(child);
            record(sample, line);
            glance_at(glance, sample, line);
            return child_succeeded(child, detection->answer);
        }
        if (event != CHILD_LINE) {
            child_fail(child, event, detection->answer);
            return false;
        }
        if (counter->protocol->is_fence && counter->protocol->is_fence(counter, line)) {
            fenced = true;
            continue;
        }
        record(sample, line);
        glance_at(glance, sample, line);
        detection->late |= fenced && *line;
    }
    return true;
}

static Heard probe(Detection *detection, size_t index, Patience patience) {
    Counter *counter = detection->counter;
    Sample *sample = &detection->samples[index];
    const Question question = {.topic = ASK_COUNT,
                               .test_case = detection->lines[index],
                               .depth = sample->depth,
                               .timeout = counter->subject.spec.timeout};
    Glance glance = {0};
    answer_reset(detection->answer);
    if (!counter->protocol->pose(counter, &question, detection->answer) ||
        !listen(detection, sample, patience, &glance)) {
        if (detection->trouble->reply == REPLY_OK)
            memcpy(detection->trouble, detection->answer, offsetof(Answer, listed));
        return HEARD_FAILURE;
    }
    if (glance.search) {
        child_stop(&counter->child);
        return HEARD_SEARCH;
    }
    sample->answered = true;
    return glance.numbers || glance.rows ? HEARD_COUNTS : HEARD_NOTHING;
}

/* UINT64_MAX if the probe went unanswered. */
static uint64_t total_of(Detection *detection, const Layout *layout, size_t index) {
    reading_of(layout, &detection->samples[index], detection->answer);
    return detection->samples[index].answered ? detection->answer->total : UINT64_MAX;
}

/* Whether the probe's answer is just that for the start position at depth 2. */
static bool is_ignored(Detection *detection, const Layout *layout, size_t index) {
    return detection->samples[index].answered &&
           total_of(detection, layout, index) == total_of(detection, layout, START_2);
}

/* Tells counts, however wrong, from a number in a help text or one that merely goes up. */
static bool totals_are_counts(Detection *detection, const Layout *layout) {
    uint64_t totals[PROBE_COUNT];
    for (size_t i = 0; i < NO_MOVES; i++) {
        totals[i] = total_of(detection, layout, i);
        if (totals[i] == detection->samples[i].nodes)
            return true;
    }
    return totals[START_2] / 3 > totals[START_1] && totals[START_3] / 3 > totals[START_2];
}

/* Some commands take no depth, or count it from after the first move. */
static bool reads_depth_as_meant(Detection *detection, const Layout *layout) {
    return !is_ignored(detection, layout, START_3) &&
           total_of(detection, layout, START_1) != detection->samples[START_2].nodes;
}

static bool learn(Detection *detection, Dialect *dialect) {
    const Sample *samples = detection->samples;
    const Layout *layout = &dialect->layout;
    Answer *answer = detection->answer;
    if (!layout_learn(samples, NO_MOVES, &dialect->layout, answer))
        return false;
    dialect->late = detection->late;
    dialect->loads_fen = !is_ignored(detection, layout, FROM_FEN);
    dialect->plays_moves = !is_ignored(detection, layout, AFTER_MOVES);
    if (!layout->has_rows && !totals_are_counts(detection, layout))
        return false;
    reading_of(layout, &samples[START_1], answer);
    dialect->listing_depth = samples[START_1].answered && answer->listed_count == 0 ? 2 : 1;
    dialect->counts_each_move = answer->listed_count > 0 && answer->listed[0].nodes > 0;
    dialect->mute_without_moves =
        samples[NO_MOVES].answered && reading_of(layout, &samples[NO_MOVES], answer).totals == 0;
    dialect->merit = 1 + layout->has_rows + 2 * dialect->plays_moves + 2 * dialect->loads_fen +
                     2 * reads_depth_as_meant(detection, layout);
    return true;
}

enum { FULL_MERIT = 8 };

/* A fault may strike any probe, so a crash on one does not rule the command out. */
static Heard try_command(Detection *detection, Patience patience, Dialect *dialect) {
    Counter *counter = detection->counter;
    const double timeout = counter->subject.spec.timeout;
    counter->command = dialect->command;
    detection->late = counter->fenceless;
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        detection->samples[i].answered = false;
        text_clear(&detection->samples[i].output);
    }
    Heard heard = probe(detection, START_2, patience);
    const bool retried = heard == HEARD_FAILURE && (detection->answer->reply != REPLY_HUNG ||
                                                    detection->samples[START_2].output.length);
    if (retried)
        heard = probe(detection, FROM_FEN, patience);
    if (heard != HEARD_COUNTS)
        return heard;
    for (size_t i = START_3; i < PROBE_COUNT && !interrupted(); i++) {
        const bool brief = !detection->late && !dialect->command->threaded;
        if (!detection->samples[i].answered)
            probe(detection, i, (Patience){timeout, brief ? SETTLING : fmin(timeout, 1)});
    }
    const bool learnt = learn(detection, dialect);
    /* A new process cannot have the tail of a probe still to say. */
    if (!learnt || (dialect->late && (dialect->mute_without_moves || !dialect->layout.total_key)))
        child_stop(&counter->child);
    return learnt ? HEARD_COUNTS : HEARD_NOTHING;
}

static Dialect find_dialect(Detection *detection) {
    const CounterProtocol *protocol = detection->counter->protocol;
    const double timeout = detection->counter->subject.spec.timeout;
    Dialect best = {0};
    unsigned settled = 0; /* bits by command: patience would not help */
    for (int patient = !protocol->is_fence; patient < 2 && !best.command; patient++) {
        for (size_t i = 0; i < protocol->command_count && best.merit < FULL_MERIT; i++) {
            Dialect dialect = {.command = &protocol->commands[i]};
            const bool threaded = dialect.command->threaded;
            if (interrupted() || (patient && (i >= LIKELY_COMMANDS || settled >> i & 1)))
                continue;
            const Patience patience = patient ? (Patience){timeout, threaded ? 2 : 0.3}
                                              : (Patience){0.5, threaded ? 0.25 : SETTLING};
            const Heard heard = try_command(detection, patience, &dialect);
            if (heard == HEARD_SEARCH ||
                (heard == HEARD_FAILURE && detection->answer->reply != REPLY_HUNG))
                settled |= 1u << i;
            if (dialect.merit > best.merit)
                best = dialect;
            /* It reads the rare spellings as something long, so a better one is not worth it. */
            if (best.command && i >= LIKELY_COMMANDS && heard == HEARD_FAILURE)
                break;
        }
    }
    return best;
}

static void adopt(Counter *counter, const Dialect *dialect) {
    Subject *subject = &counter->subject;
    if (counter->command != dialect->command)
        child_stop(&counter->child); /* it may still be at work on a later command */
    counter->command = dialect->command;
    if (!dialect->command)
        return;
    counter->layout = dialect->layout;
    counter->listing_depth = dialect->listing_depth;
    counter->counts_each_move = dialect->counts_each_move;
    counter->answers_late = dialect->late;
    counter->mute_without_moves = dialect->mute_without_moves;
    subject->topics |= 1u << ASK_COUNT | (unsigned)dialect->layout.has_rows << ASK_MOVES;
    subject->loads_fen &= dialect->loads_fen;
    subject->plays_moves &= dialect->plays_moves;
    if (!dialect->loads_fen || !dialect->plays_moves)
        snprintf(subject->caveat, sizeof subject->caveat,
                 "its counts stay those of the start position when it is given %s, so such cases "
                 "are skipped; make perft count from the position that was set",
                 dialect->loads_fen     ? "moves"
                 : dialect->plays_moves ? "a FEN"
                                        : "a FEN or moves");
}

void counter_detect(Counter *counter, Answer *trouble) {
    Detection detection = {counter, allocate(1, sizeof(Answer)), .trouble = trouble};
    answer_reset(trouble);
    for (size_t i = 0; i < PROBE_COUNT; i++)
        prepare_probe(i, &detection.lines[i], &detection.samples[i]);
    const Dialect dialect = find_dialect(&detection);
    adopt(counter, &dialect);
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        case_free(&detection.lines[i]);
        text_free(&detection.samples[i].output);
    }
    free(detection.answer);
}

void counter_describe(Counter *counter, const char *name) {
    Subject *subject = &counter->subject;
    const PerftCommand *command = counter->command;
    if (command)
        snprintf(subject->dialect, sizeof subject->dialect, "%s, %sN%s with %s", name,
                 command->before, command->after,
                 counter->layout.has_rows ? "a line a move" : "a total only");
    else
        snprintf(subject->dialect, sizeof subject->dialect, "%s, no perft", name);
}
