#include "harness/subjects/counter.h"

#include "harness/subjects/answer.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/san.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without a total, only silence tells that an answer is over. */
static const double BRIEF_SILENCE = 0.005, LONG_SILENCE = 0.25;
enum { IDLE_WAITS_TO_TRUST_THE_FENCE = 4 };

/* A count from another thread may sit in a buffer until the reply to a further fence flushes it. */
static const double FIRST_SILENCE_TO_FENCE_AGAIN = 0.1;

/* An engine may drop the commands that come while it counts. Giving up early costs only speed. */
static const double PATIENCE_IN_FLIGHT = 2;

bool counter_launch(Counter *counter, Streams streams, Answer *answer) {
    const SubjectSpec *spec = &counter->subject.spec;
    counter->child.wanted = streams;
    if (!child_start_shell(&counter->child, spec->target, NULL, answer))
        return false;
    for (const char *const *line = spec->send; *line; line++)
        child_sendf(&counter->child, "%s\n", *line);
    return true;
}

bool counter_takes_fen(const Counter *counter) {
    return strstr(counter->command, "{fen}") != NULL;
}

/* With `\n` as `separator`. */
static void fill_template(const char *command, const char *depth, const char *fen,
                          const char *separator, Text *text) {
    const char *const fields[][2] = {{"{depth}", depth}, {"{fen}", fen}, {"\\n", separator}};
    while (*command) {
        size_t i = 0;
        while (i < COUNT_OF(fields) && !starts_with(command, fields[i][0]))
            i++;
        if (i == COUNT_OF(fields)) {
            text_add_bytes(text, command++, 1);
        } else {
            text_add(text, fields[i][1]);
            command += strlen(fields[i][0]);
        }
    }
}

void counter_send_command(Counter *counter, const Question *question) {
    char depth[16], fen[ARB_FEN_SIZE] = "";
    snprintf(depth, sizeof depth, "%u", question->depth);
    if (counter_takes_fen(counter)) {
        const arb_position end = case_end(&question->test_case);
        spell_fen(&counter->subject, &end, fen);
    }
    Text command = {0};
    fill_template(counter->command, depth, fen, "\n", &command);
    text_add(&command, "\n");
    child_send(&counter->child, command.data);
    text_free(&command);
    if (!counter->fenceless)
        counter->protocol->send_fence(counter);
}

void counter_describe(Counter *counter, const char *name) {
    Text dialect = {0};
    text_printf(&dialect, "%s, %s", name, *counter->command ? "" : "no perft");
    if (*counter->command) {
        fill_template(counter->command, "N", "FEN", "; ", &dialect);
        text_add(&dialect, counter->layout.has_rows ? " with a line a move" : " with a total only");
        text_add(&dialect, counter->streams.merges_errors ? ", on standard error" : "");
    }
    snprintf(counter->subject.dialect, sizeof counter->subject.dialect, "%s", dialect.data);
    text_free(&dialect);
}

static size_t legal_move_count(const Case *test_case) {
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    return (size_t)arb_count(&state, 1);
}

/* Once the fence has come: how long a silence ends the answer. INFINITY if none does. */
static double closing_silence(const Counter *counter, const Question *question,
                              const Reading *reading) {
    const size_t rows = reading->answer->listed_count;
    if (reading_has_total(reading))
        return 0;
    if (counter->layout.total_key && !(counter->mute_without_moves && rows == 0))
        return INFINITY;
    const bool short_of_rows = rows < legal_move_count(&question->test_case);
    if (counter->answers_late)
        return short_of_rows ? question->timeout / 2 : BRIEF_SILENCE;
    return short_of_rows && counter->idle_waits < IDLE_WAITS_TO_TRUST_THE_FENCE ? LONG_SILENCE : 0;
}

static bool read_to_fence(Counter *counter, const Question *question, Reading *reading) {
    const double deadline = seconds_now() + question->timeout;
    double silence_to_fence_again = FIRST_SILENCE_TO_FENCE_AGAIN;
    bool fenced = counter->fenceless;
    for (;;) {
        double silence = fenced ? closing_silence(counter, question, reading) : INFINITY;
        if (silence == 0)
            return true;
        const bool awaits_total = fenced && isinf(silence) && !counter->fenceless;
        silence = awaits_total ? silence_to_fence_again : silence;
        char *line;
        const double until = isinf(silence) ? deadline : fmin(deadline, seconds_now() + silence);
        const ChildEvent event = child_read(&counter->child, until, &line);
        if (event == CHILD_SILENT && until < deadline && awaits_total) {
            counter->protocol->send_fence(counter);
            silence_to_fence_again *= 2;
            fenced = false;
            continue;
        }
        if (event == CHILD_SILENT && until < deadline) {
            counter->idle_waits++;
            return true;
        }
        if (event != CHILD_LINE) {
            child_fail(&counter->child, event, reading->answer);
            return false;
        }
        if (counter->protocol->is_fence(counter, line))
            fenced = true;
        else if (reading_take(reading, line) && fenced)
            counter->answers_late = true;
    }
}

static bool read_to_exit(Counter *counter, const Question *question, Reading *reading) {
    Child *child = &counter->child;
    const double deadline = seconds_now() + question->timeout;
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE)
        reading_take(reading, line);
    if (event != CHILD_CLOSED) {
        child_fail(child, event, reading->answer);
        return false;
    }
    reading_take(reading, child_half_line(child));
    if (!child_succeeded(child, reading->answer))
        return false;
    const bool excused = counter->mute_without_moves && reading->answer->listed_count == 0;
    if (counter->layout.total_key && !reading_has_total(reading) && !excused)
        return answer_fail(reading->answer, REPLY_GARBLED, "no total", child->last_line);
    return true;
}

/* SjaakII also lists, with a count of 0, the moves that it tried and found illegal. Below depth 1 a
 * legal move that ends the game has 0 too, and stays. */
static void drop_moves_not_made(const Question *question, Answer *answer) {
    size_t kept = 0;
    for (size_t i = 0; i < answer->listed_count; i++) {
        const ListedMove *listed = &answer->listed[i];
        bool made = listed->nodes > 0;
        if (!made && question->depth > 1) {
            arb_state state;
            arb_move move;
            case_state_at(&question->test_case, question->test_case.length, arb_bitboard(), &state);
            made = arb_move_read(&state, listed->text, ARB_ENGLISH, &move, NULL);
        }
        if (made)
            answer->listed[kept++] = *listed;
    }
    answer->listed_count = kept;
}

static void finish_reading(Counter *counter, const Question *posed, Reading *reading) {
    Answer *answer = reading->answer;
    answer->case_accepted = true;
    reading_end(reading);
    if (counter->counts_each_move)
        drop_moves_not_made(posed, answer);
    if (reading->overflowed) {
        child_stop(&counter->child);
        answer_fail(answer, REPLY_GARBLED, "flood", "more moves than any position has");
    }
}

static Question as_count(const Counter *counter, const Question *question) {
    Question posed = *question;
    if (question->topic == ASK_MOVES)
        posed.depth = counter->listing_depth;
    return posed;
}

void counter_ask(Counter *counter, const Question *question, Answer *answer) {
    const Question posed = as_count(counter, question);
    if (posed.depth == 0) { /* Stockfish would take it for a search */
        answer->reply = REPLY_UNSUPPORTED;
        return;
    }
    if (!counter->protocol->pose(counter, &posed, answer))
        return;
    Reading reading = reading_begin(&counter->layout, posed.depth, answer);
    if (!(counter->protocol->is_fence ? read_to_fence : read_to_exit)(counter, &posed, &reading))
        return;
    finish_reading(counter, &posed, &reading);
}

/* A fence may overtake counts, so only its total ends an answer here. The last answer also waits
 * for all the `*fences` that are still due. */
static bool read_to_total(Counter *counter, Reading *reading, bool is_last, size_t *fences) {
    const double deadline = seconds_now() + PATIENCE_IN_FLIGHT;
    while (!reading_has_total(reading) || (is_last && *fences > 0)) {
        char *line;
        const ChildEvent event = child_read(&counter->child, deadline, &line);
        if (event != CHILD_LINE) {
            child_fail(&counter->child, event, reading->answer);
            return false;
        }
        if (counter->protocol->is_fence(counter, line))
            *fences -= *fences > 0;
        else
            reading_take(reading, line);
    }
    return true;
}

size_t counter_ask_many(Subject *subject, const Question *questions, size_t count,
                        Answer *const answers[]) {
    Counter *counter = (Counter *)subject;
    if (!counter->layout.total_key || counter->mute_without_moves)
        return 0;
    for (size_t i = 0; i < count; i++) {
        const Question posed = as_count(counter, &questions[i]);
        if (!counter->protocol->pose(counter, &posed, answers[0]))
            return 1;
    }
    size_t read = 0, fences = counter->fenceless ? 0 : count;
    do {
        const Question posed = as_count(counter, &questions[read]);
        Reading reading = reading_begin(&counter->layout, posed.depth, answers[read]);
        if (read_to_total(counter, &reading, read + 1 == count, &fences))
            finish_reading(counter, &posed, &reading);
    } while (answers[read++]->reply == REPLY_OK && read < count);
    return read;
}

void counter_restart(Subject *subject) {
    child_stop(&((Counter *)subject)->child);
}

void *counter_clone(const Subject *subject, size_t size) {
    Counter *clone = memcpy(allocate(1, size), subject, size);
    clone->subject.cpu_seconds = 0;
    child_init(&clone->child, &clone->subject);
    return clone;
}

void counter_close(Subject *subject) {
    Child *child = &((Counter *)subject)->child;
    if (child_is_running(child))
        child_send(child, "quit\n");
    child_free(child);
    free(subject);
}
