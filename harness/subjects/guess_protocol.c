/* Tells a UCI engine from an xboard engine by what it says to both greetings. */
#include "harness/subjects/kinds.h"
#include "harness/subjects/xboard.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An engine that has refused a command has started, and will soon say what else it has to say. */
static const double SECONDS_AFTER_REFUSAL = 0.3;

static ProtocolGuess guess_from(const char *line) {
    static const struct {
        const char *words;
        SubjectKind kind;
    } signs[] = {{"uciok", SUBJECT_UCI},           {"readyok", SUBJECT_UCI},
                 {"id name ", SUBJECT_UCI},        {"feature ", SUBJECT_XBOARD},
                 {"Illegal move", SUBJECT_XBOARD}, {"Error (", SUBJECT_XBOARD}};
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
            const bool refuses = xboard_is_complaint(line);
            guess = sign.recognised ? sign : guess;
            if (sign.recognised && !refuses)
                break;
            if (refuses)
                deadline = fmin(deadline, seconds_now() + SECONDS_AFTER_REFUSAL);
        }
    }
    child_stop(&counter->child);
    counter_close(&counter->subject);
    free(scratch);
    return guess;
}
