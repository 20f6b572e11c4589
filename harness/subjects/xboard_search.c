/* The steps of subjects/search.h in the xboard protocol: searches to a depth or by the clock, and
 * new games. Of its thinking only the numbers are kept, since a PV may be written in any way. */
#include "harness/subjects/search.h"
#include "harness/subjects/xboard.h"
#include "harness/support/system.h"

#include <arbiter/san.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES_KEPT = 2000 };

static bool can_translate(const Xboard *engine, const Step *step) {
    const bool has_clocks = step_has(step, "wtime") && step_has(step, "btime") &&
                            !step_has(step, "movestogo") && engine->features.time;
    return !step->then && step->style == WRITTEN_PLAINLY && !step_has(step, "searchmoves") &&
           (step_has(step, "depth") || has_clocks);
}

static long centiseconds(long milliseconds) {
    return (milliseconds + 9) / 10;
}

/* `sd` comes last, since `time` lifts it in some engines. */
static void send_go(Xboard *engine, const Step *step) {
    Child *child = &engine->counter.child;
    const long depth = step_number(step, "depth"), increment = step_number(step, "winc");
    const long own = depth > 0 ? 300000 : step_clock(step);
    const long other =
        depth > 0 ? own : step_number(step, "wtime") + step_number(step, "btime") - own;
    Text command = {0};
    text_printf(&command, "post\nlevel 0 5 %ld\n", increment > 0 ? increment / 1000 : 0);
    if (engine->features.time)
        text_printf(&command, "time %ld\notim %ld\n", centiseconds(own), centiseconds(other));
    if (depth > 0)
        text_printf(&command, "sd %ld\n", depth);
    text_add(&command, "go\n");
    child_send(child, command.data);
    text_free(&command);
}

static void note_thinking(const char *line, Outcome *outcome) {
    long long numbers[4]; /* depth, score, time and nodes */
    for (size_t i = 0; i < 4; i++) {
        char *end;
        numbers[i] = strtoll(line, &end, 10);
        if (end == line || (*end && *end != ' ' && *end != '\t'))
            return;
        line = end;
    }
    if (numbers[0] > 0 && numbers[3] > 0 && outcome->lines.count < MOST_LINES_KEPT)
        string_list_printf(&outcome->lines, "info depth %lld score cp %lld nodes %lld", numbers[0],
                           numbers[1], numbers[3]);
}

/* GNU Chess announces one move in two ways. */
static void hear(Xboard *engine, const char *line, Outcome *outcome) {
    static const char *const endings[] = {"1-0", "0-1", "1/2-1/2", "resign"};
    const char *move = xboard_move_in(line);
    if (move && !*outcome->best)
        sscanf(move, "%31s", outcome->best);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (starts_with(line, endings[i])) {
            snprintf(outcome->result, sizeof outcome->result, "%s", line);
            engine->game_over = true;
        }
    if (!outcome->has_answered)
        note_thinking(line, outcome);
    outcome->has_answered = *outcome->best || *outcome->result;
}

/* `complained` is set if it refuses a command on the way. */
static ChildEvent await_move(Xboard *engine, double seconds, Outcome *outcome, bool *complained) {
    const double deadline = seconds_now() + seconds;
    ChildEvent event = CHILD_LINE;
    char *line;
    while (!outcome->has_answered &&
           (event = child_read(&engine->counter.child, deadline, &line)) == CHILD_LINE) {
        *complained |= xboard_is_complaint(line);
        hear(engine, line, outcome);
    }
    return event;
}

/* A result may follow the move. Without a fence, only a new process is sure to be past it. */
static void settle(Xboard *engine, Outcome *outcome, Answer *trouble) {
    Counter *counter = &engine->counter;
    if (engine->fence == FENCE_NONE) {
        child_stop(&counter->child);
        return;
    }
    const double asked = seconds_now();
    child_send(&counter->child, "force\n");
    xboard_send_fence(counter);
    ChildEvent event;
    char *line;
    while ((event = child_read(&counter->child, asked + counter->subject.spec.timeout, &line)) ==
               CHILD_LINE &&
           !xboard_is_fence(counter, line))
        hear(engine, line, outcome);
    if (event != CHILD_LINE)
        child_fail(&counter->child, event, trouble);
}

/* The engine has made its move, so a game that goes on from it keeps the tables warm. */
static void hold_move(Xboard *engine, const Case *game, const char *text) {
    arb_state state;
    arb_move move;
    case_state_at(game, game->length, arb_bitboard(), &state);
    engine->held.valid =
        !engine->game_over && arb_move_read(&state, text, ARB_ENGLISH, &move, NULL);
    if (engine->held.valid)
        case_push(&engine->held.test_case, move);
}

static void begin_new_game(Xboard *engine) {
    engine->held.valid = false;
    engine->game_over = true; /* so that the next set-up sends `new` */
}

/* Whether it rightly refuses a position or ends a game in force mode is not the search's affair. */
static bool set_up(Xboard *engine, const Step *step, Answer *trouble) {
    const Question question = {.test_case = step->game,
                               .timeout = engine->counter.subject.spec.timeout,
                               .continues = true};
    if (!step_has(step, "depth"))
        begin_new_game(engine); /* which lifts `sd` */
    if (xboard_set_up(engine, &question, trouble) ? engine->game_over
                                                  : trouble->reply == REPLY_REJECTED) {
        begin_new_game(engine);
        trouble->reply = REPLY_UNSUPPORTED;
    }
    return trouble->reply == REPLY_OK;
}

static void search(Xboard *engine, const Step *step, Patience patience, Outcome *outcome,
                   Answer *trouble) {
    Child *child = &engine->counter.child;
    if (!set_up(engine, step, trouble))
        return;
    send_go(engine, step);
    const double started = seconds_now();
    bool complained = false;
    ChildEvent event = await_move(engine, patience.search, outcome, &complained);
    if (event == CHILD_SILENT) {
        outcome->ran_over = true;
        child_send(child, "?\n");
        event = await_move(engine, patience.reply, outcome, &complained);
    }
    outcome->seconds = seconds_now() - started;
    hold_move(engine, &step->game, outcome->best);
    if (event == CHILD_LINE) {
        settle(engine, outcome, trouble);
        engine->held.valid &= !engine->game_over;
        return;
    }
    child_fail(child, event, trouble);
    if (complained && event == CHILD_CLOSED && engine->counter.subject.exits_on_error)
        trouble->reply = REPLY_UNSUPPORTED;
}

void xboard_take_step(Subject *subject, const Step *step, Patience patience, Outcome *outcome,
                      Answer *trouble) {
    Xboard *engine = (Xboard *)subject;
    if (step->is_search && can_translate(engine, step))
        search(engine, step, patience, outcome, trouble);
    else if (strcmp(step->text, "ucinewgame") == 0)
        begin_new_game(engine);
    else
        trouble->reply = REPLY_UNSUPPORTED;
}
