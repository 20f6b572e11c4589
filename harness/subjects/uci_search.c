/* The steps of subjects/search.h in UCI. */
#include "harness/subjects/answer.h"
#include "harness/subjects/protocol.h"
#include "harness/subjects/search.h"
#include "harness/subjects/uci_engine.h"
#include "harness/support/system.h"

#include <stdio.h>
#include <string.h>

/* Only the last of a search's lines are kept. */
enum { MOST_LINES_KEPT = 2000 };

/* How long an open-ended search is left alone, and watched again after `isready`. */
static const double WAIT_SECONDS = 0.1, SECONDS_AFTER_ISREADY = 0.05;

typedef struct {
    UciEngine *engine;
    Child *child;
    Patience patience;
    Outcome *outcome;
    Answer *trouble;
    ChildEvent event; /* the last one */
    bool awaits_move, awaits_readyok, awaits_either;
    bool awaits_depth; /* or the move */
    double started;
} Exchange;

static void take_best_move(Exchange *exchange, const char *line) {
    Outcome *outcome = exchange->outcome;
    outcome->moved_again |= !exchange->awaits_move;
    if (!exchange->awaits_move)
        return;
    exchange->awaits_move = exchange->awaits_either = exchange->awaits_depth = false;
    outcome->has_answered = true;
    outcome->seconds = seconds_now() - exchange->started;
    sscanf(line, "bestmove %31s ponder %31s", outcome->best, outcome->ponder);
}

static void hear(Exchange *exchange, const char *line) {
    StringList *lines = &exchange->outcome->lines;
    const char *best = starts_with(line, "info string") ? NULL : strstr(line, "bestmove");
    /* Threads that print at once may leave either word in the middle of another line. */
    if (strstr(line, "readyok")) {
        exchange->awaits_readyok = exchange->awaits_either = false;
    } else if (starts_with(line, "info") && exchange->awaits_move && !best) {
        if (lines->count == MOST_LINES_KEPT)
            string_list_free(lines);
        string_list_add(lines, line);
        exchange->awaits_depth &= !strstr(line, " depth ");
    }
    if (best && (best == line || exchange->awaits_move))
        take_best_move(exchange, best);
}

/* Reads while `*awaits` holds, for at most `seconds`. False if it still does. */
static bool read_while(Exchange *exchange, const bool *awaits, double seconds) {
    const double deadline = seconds_now() + seconds;
    char *line;
    while (*awaits && (exchange->event == CHILD_LINE || exchange->event == CHILD_SILENT)) {
        exchange->event = child_read(exchange->child, deadline, &line);
        if (exchange->event != CHILD_LINE)
            break;
        hear(exchange, squeeze_spaces(line));
    }
    return !*awaits;
}

static void ask_if_ready(Exchange *exchange) {
    exchange->awaits_readyok = exchange->awaits_either = !exchange->engine->lacks_isready;
    if (exchange->awaits_readyok)
        child_send(exchange->child, "isready\n");
}

/* Whatever a command sets off has been said by the time that `isready` is answered. One that was
 * sent during the search may have been swallowed, so it is sent anew. */
static void settle(Exchange *exchange, double seconds) {
    read_while(exchange, &exchange->awaits_readyok, SECONDS_AFTER_ISREADY);
    ask_if_ready(exchange);
    if (!read_while(exchange, &exchange->awaits_readyok, seconds))
        child_fail(exchange->child, exchange->event, exchange->trouble);
}

static void await_exit(Exchange *exchange) {
    const bool forever = true;
    child_send(exchange->child, "quit\n");
    read_while(exchange, &forever, exchange->patience.reply);
    if (exchange->event == CHILD_CLOSED)
        child_stop(exchange->child);
    else
        child_fail(exchange->child, exchange->event, exchange->trouble);
}

static void interject(Exchange *exchange, unsigned then) {
    Outcome *outcome = exchange->outcome;
    /* How far the search has come is nothing to `isready` and `quit`, as long as it has begun. */
    const bool needs_time = !(then & (THEN_ISREADY | THEN_QUIT));
    if (then & THEN_WAIT)
        read_while(exchange, needs_time ? &exchange->awaits_move : &exchange->awaits_depth,
                   WAIT_SECONDS);
    if (then & THEN_ISREADY && exchange->awaits_move) {
        ask_if_ready(exchange);
        outcome->missed_isready =
            !read_while(exchange, &exchange->awaits_either, exchange->patience.reply);
        outcome->ended_on_isready =
            read_while(exchange, &exchange->awaits_move, SECONDS_AFTER_ISREADY);
    }
    outcome->ended_early = then && !exchange->awaits_move;
    if (then & THEN_PONDERHIT && exchange->awaits_move) {
        child_send(exchange->child, "ponderhit\n");
        exchange->started = seconds_now();
    }
}

static void await_move(Exchange *exchange, bool stops) {
    if (!stops && read_while(exchange, &exchange->awaits_move, exchange->patience.search))
        return;
    exchange->outcome->ran_over = !stops;
    if (exchange->awaits_move)
        child_send(exchange->child, "stop\n");
    read_while(exchange, &exchange->awaits_move, exchange->patience.reply);
}

static void search(Exchange *exchange, const Step *step) {
    UciEngine *engine = exchange->engine;
    Text command = {0};
    if (step->game.start.chess960 != engine->in_chess960) {
        engine->in_chess960 = step->game.start.chess960;
        text_printf(&command, "setoption name UCI_Chess960 value %s\n",
                    engine->in_chess960 ? "true" : "false");
    }
    step_add_position(&engine->counter.subject, step, &command);
    text_printf(&command, "\ngo%s%s\n", *step->text ? " " : "", step->text);
    child_send(exchange->child, command.data);
    text_free(&command);
    exchange->awaits_move = exchange->awaits_depth = true;
    exchange->started = seconds_now();
    interject(exchange, step->then);
    if (step->then & THEN_QUIT) {
        await_exit(exchange);
        return;
    }
    await_move(exchange, step->then & THEN_STOP);
    if (exchange->awaits_move)
        child_fail(exchange->child, exchange->event, exchange->trouble);
    else
        settle(exchange, engine->counter.subject.spec.timeout);
}

/* In a process of its own, since an engine need not answer a second `uci`. */
static void hear_greeting(Exchange *exchange) {
    Child *child = exchange->child;
    Counter *counter = &exchange->engine->counter;
    if (!counter_launch(counter, (Streams){.terminal = counter->subject.needs_terminal},
                        exchange->trouble)) {
        answer_unavailable(exchange->trouble);
        return;
    }
    child_send(child, "uci\nisready\n");
    const double deadline = child_start_deadline(child);
    Outcome *outcome = exchange->outcome;
    bool is_ready = false, has_uciok = !exchange->engine->says_uciok;
    char *line;
    while (!(is_ready && has_uciok) && child_read(child, deadline, &line) == CHILD_LINE) {
        is_ready |= strstr(line, "readyok") != NULL;
        has_uciok |= strstr(line, "uciok") != NULL;
        string_list_add(&outcome->lines, squeeze_spaces(line));
    }
    outcome->has_answered = is_ready && has_uciok;
    child_stop(child);
}

void uci_take_step(Subject *subject, const Step *step, Patience patience, Outcome *outcome,
                   Answer *trouble) {
    UciEngine *engine = (UciEngine *)subject;
    Exchange exchange = {engine,  &engine->counter.child, patience, outcome,
                         trouble, .event = CHILD_LINE};
    const bool is_greeting = !step->is_search && strcmp(step->text, "uci") == 0;
    if (is_greeting && engine->lacks_isready) {
        trouble->reply = REPLY_UNSUPPORTED;
    } else if (is_greeting) {
        hear_greeting(&exchange);
    } else if (!uci_start(engine, trouble)) {
        answer_unavailable(trouble);
    } else if (step->is_search) {
        search(&exchange, step);
    } else if (strcmp(step->text, "quit") == 0) {
        await_exit(&exchange);
    } else {
        child_sendf(exchange.child, "%s\n", step->text);
        settle(&exchange, subject->spec.timeout);
    }
}
