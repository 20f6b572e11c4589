/* Tells a UCI engine from an xboard engine by what it says to both greetings. */
#include "harness/subjects/kinds.h"
#include "harness/subjects/xboard.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SECONDS_AFTER_REFUSAL = 0.5;

/* A UCI engine would have answered before it came to refuse the rest. */
static ProtocolGuess guess_from(const char *line) {
    static const struct {
        const char *words;
        SubjectKind kind;
    } signs[] = {{"uciok", SUBJECT_UCI},       {"readyok", SUBJECT_UCI},
                 {"id name ", SUBJECT_UCI},    {"feature ", SUBJECT_XBOARD},
                 {"protover", SUBJECT_XBOARD}, {"a1a1", SUBJECT_XBOARD}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(line, signs[i].words))
            return (ProtocolGuess){signs[i].kind, .recognised = true};
    return (ProtocolGuess){SUBJECT_UCI, .recognised = false};
}

ProtocolGuess guess_protocol(const Subject *blank, double seconds) {
    Counter *counter = allocate(1, sizeof *counter);
    Answer *scratch = allocate(1, sizeof *scratch);
    ProtocolGuess guess = {SUBJECT_UCI, .recognised = false};
    counter->subject = *blank;
    child_init(&counter->child, &counter->subject);
    /* On a terminal, even an engine that never flushes is heard. */
    if (counter_launch(counter, (Streams){.terminal = true}, scratch)) {
        child_send(&counter->child, "uci\nisready\nxboard\nprotover 2\na1a1\n");
        double deadline = fmin(seconds_now() + seconds, child_start_deadline(&counter->child));
        char *line;
        while (child_read(&counter->child, deadline, &line) == CHILD_LINE) {
            const ProtocolGuess sign = guess_from(squeeze_spaces(line));
            if (sign.recognised) {
                guess = sign;
                break;
            }
            /* It has started, and will soon say what else it has to say. */
            if (strstr(line, ": uci") || xboard_is_complaint(line)) {
                guess.kind = SUBJECT_XBOARD;
                deadline = fmin(deadline, seconds_now() + SECONDS_AFTER_REFUSAL);
            }
        }
    }
    child_stop(&counter->child);
    counter_close(&counter->subject);
    free(scratch);
    return guess;
}
