#include "harness/subjects/uci_engine.h"

#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SMALL_HASH = 16 };
static const double SECONDS_FOR_READYOK = 2, SECONDS_TO_SEARCH = 0.1, SECONDS_TO_STOP = 0.5;

/* It may follow a prompt or half a line. */
static bool is_readyok(Counter *counter, const char *line) {
    (void)counter;
    const size_t length = strlen(line), tail = strlen("readyok");
    return length >= tail && strcmp(line + length - tail, "readyok") == 0;
}

const UciOption *uci_option(const UciEngine *engine, const char *name) {
    for (size_t i = 0; i < engine->option_count; i++)
        if (strcasecmp(engine->options[i].name, name) == 0)
            return &engine->options[i];
    return NULL;
}

/* What follows `label`, or "". */
static const char *text_after(const char *line, const char *label) {
    const char *found = strstr(line, label);
    return found ? found + strlen(label) : "";
}

static void note_option(UciEngine *engine, const char *name) {
    const char *rest = strstr(name, " type ");
    UciOption option = {0};
    if (!rest || engine->option_count == MAX_UCI_OPTIONS)
        return;
    snprintf(option.name, sizeof option.name, "%.*s", (int)(rest - name), name);
    sscanf(rest, " type %7s", option.type);
    sscanf(text_after(rest, " default "), "%63s", option.default_value);
    option.min = strtoll(text_after(rest, " min "), NULL, 10);
    option.max = strtoll(text_after(rest, " max "), NULL, 10);
    if (!uci_option(engine, option.name))
        engine->options[engine->option_count++] = option;
}

static void note_introduction(UciEngine *engine, const char *line) {
    Subject *subject = &engine->counter.subject;
    if (starts_with(line, "id name "))
        snprintf(subject->name, sizeof subject->name, "%s", line + strlen("id name "));
    if (starts_with(line, "option name "))
        note_option(engine, line + strlen("option name "));
    subject->chess960 |= starts_with(line, "option name UCI_Chess960 ");
}

static ChildEvent await_readyok(UciEngine *engine, double deadline) {
    ChildEvent event;
    char *line;
    while ((event = child_read(&engine->counter.child, deadline, &line)) == CHILD_LINE &&
           !is_readyok(&engine->counter, line))
        note_introduction(engine, line);
    return event;
}

static bool launch(UciEngine *engine, Answer *answer) {
    Child *child = &engine->counter.child;
    engine->in_chess960 = false;
    if (!child_start_shell(child, engine->counter.subject.spec.target, NULL, answer))
        return false;
    child_send(child, "uci\n");
    return true;
}

bool uci_synchronise(UciEngine *engine, double deadline, Answer *answer) {
    Child *child = &engine->counter.child;
    if (engine->counter.fenceless)
        return true;
    child_send(child, "isready\n");
    const ChildEvent event = await_readyok(engine, deadline);
    if (event != CHILD_LINE)
        child_fail(child, event, answer);
    return event == CHILD_LINE;
}

static bool configure(UciEngine *engine, Answer *answer) {
    Child *child = &engine->counter.child;
    const UciOption *hash = uci_option(engine, "Hash");
    if (hash && strtoll(hash->default_value, NULL, 10) > SMALL_HASH && hash->min <= SMALL_HASH)
        child_sendf(child, "setoption name %s value %d\n", hash->name, SMALL_HASH);
    child_send(child, "ucinewgame\n");
    return uci_synchronise(engine, child_start_deadline(child), answer);
}

bool uci_start(UciEngine *engine, Answer *answer) {
    return child_is_running(&engine->counter.child) ||
           (launch(engine, answer) && configure(engine, answer)) || answer_unavailable(answer);
}

static bool shows_counting(const char *line) {
    Tokens tokens;
    tokens_split(line, false, &tokens);
    for (int i = 0; i < tokens.count; i++)
        if (tokens.at[i].kind == TOKEN_LONG_MOVE || tokens.at[i].value == 400)
            return true;
    return false;
}

/* An engine that is slow to start, or one that knows perft but not `isready`? Commands are read in
 * order, so whichever is answered first tells. */
static ChildEvent await_any_answer(UciEngine *engine, double deadline) {
    Counter *counter = &engine->counter;
    child_send(&counter->child, "position startpos\nperft 2\ndivide 2\ngo perft 2\n");
    ChildEvent event;
    char *line;
    while ((event = child_read(&counter->child, deadline, &line)) == CHILD_LINE &&
           !is_readyok(counter, line)) {
        note_introduction(engine, line);
        counter->fenceless = !starts_with(line, "option ") && shows_counting(line);
        if (counter->fenceless)
            break;
    }
    if (event == CHILD_LINE)
        child_stop(&counter->child);
    return event;
}

/* Waits for `readyok` rather than `uciok`, which small engines leave out. */
static bool meet(UciEngine *engine, Answer *trouble) {
    Child *child = &engine->counter.child;
    if (!launch(engine, trouble))
        return false;
    child_send(child, "isready\n");
    const double deadline = child_start_deadline(child);
    ChildEvent event = await_readyok(engine, seconds_now() + SECONDS_FOR_READYOK);
    if (event == CHILD_LINE)
        return configure(engine, trouble);
    if (event == CHILD_SILENT)
        event = await_any_answer(engine, deadline);
    if (event != CHILD_LINE)
        child_fail_to_greet(child, event, trouble);
    return event == CHILD_LINE;
}

void uci_add_position(const Subject *subject, const Case *test_case, Text *command) {
    char fen[ARB_FEN_SIZE], move[ARB_UCI_SIZE];
    const bool from_start = case_is_from_start(test_case);
    text_add(command, from_start ? "position startpos" : "position fen ");
    text_add(command, from_start ? "" : spell_fen(subject, &test_case->start, fen));
    for (size_t ply = 0; ply < test_case->length; ply++) {
        text_add(command, ply ? " " : " moves ");
        text_add(command,
                 spell_move(subject, test_case->start.chess960, test_case->moves[ply], move));
    }
}

bool uci_send_position(UciEngine *engine, const Case *test_case, Answer *answer) {
    Child *child = &engine->counter.child;
    if (!uci_start(engine, answer))
        return false;
    if (test_case->start.chess960 != engine->in_chess960) {
        engine->in_chess960 = test_case->start.chess960;
        child_sendf(child, "setoption name UCI_Chess960 value %s\n",
                    engine->in_chess960 ? "true" : "false");
    }
    Text command = {0};
    uci_add_position(&engine->counter.subject, test_case, &command);
    text_add(&command, "\n");
    child_send(child, command.data);
    text_free(&command);
    return true;
}

static bool pose(Counter *counter, const Question *question, Answer *answer) {
    if (!uci_send_position((UciEngine *)counter, &question->test_case, answer))
        return false;
    counter_send_command(counter, question->depth);
    if (!counter->fenceless)
        child_send(&counter->child, "isready\n");
    return true;
}

static void take_best_move(UciEngine *engine, const Case *test_case, const char *text,
                           Answer *answer) {
    static const char *const no_move[] = {"0000", "(none)", "none", "null", "NULL", "a1a1"};
    char move[MOVE_TEXT_SIZE] = "";
    sscanf(text, "%15s", move);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    /* UCI leaves open what a finished game gets, and Ethereal repeats its last move. */
    bool none = arb_count(&state, 1) == 0 && strcmp(move, engine->last_best) == 0;
    for (size_t i = 0; i < COUNT_OF(no_move); i++)
        none |= strcmp(move, no_move[i]) == 0;
    memcpy(engine->last_best, move, sizeof move);
    snprintf(answer->text, sizeof answer->text, "%s", none ? "" : move);
    answer->case_accepted = engine->has_searched = true;
}

static void ask_best_move(UciEngine *engine, const Question *question, Answer *answer) {
    Child *child = &engine->counter.child;
    if (!uci_send_position(engine, &question->test_case, answer))
        return;
    child_send(child, "go depth 1\n");
    /* Among many queens, even one ply can take minutes. */
    double deadline = seconds_now() + SECONDS_TO_SEARCH;
    for (bool stopped = false;;) {
        char *line;
        const ChildEvent event = child_read(child, deadline, &line);
        if (event == CHILD_SILENT && !stopped) {
            stopped = true;
            child_send(child, "stop\n");
            deadline = seconds_now() + (engine->has_searched ? SECONDS_TO_STOP : question->timeout);
        } else if (event == CHILD_SILENT) { /* a long search breaks no Law */
            child_stop(child);
            answer->reply = REPLY_UNSUPPORTED;
            return;
        } else if (event != CHILD_LINE) {
            child_fail(child, event, answer);
            return;
        } else if (starts_with(line, "bestmove")) {
            take_best_move(engine, &question->test_case, line + strlen("bestmove"), answer);
            return;
        }
    }
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    if (question->topic == ASK_BEST_MOVE)
        ask_best_move((UciEngine *)subject, question, answer);
    else
        counter_ask((Counter *)subject, question, answer);
}

static Subject *clone(const Subject *subject) {
    return counter_clone(subject, sizeof(UciEngine));
}

/* `trouble` is what went wrong with perft, if anything did. */
static bool settle_for_search(UciEngine *engine, Answer *trouble) {
    Subject *subject = &engine->counter.subject;
    Case start = {.start = arb_start_position()};
    Answer *answer = allocate(1, sizeof *answer);
    ask_best_move(engine, &(Question){.test_case = start, .timeout = subject->spec.timeout},
                  answer);
    const bool searches = answer->reply == REPLY_OK;
    free(answer);
    subject->topics = 1u << ASK_BEST_MOVE;
    snprintf(subject->caveat, sizeof subject->caveat,
             "it answers no perft command%s%s%s, so only the one move that it would play is "
             "checked; add 'go perft N' with a line such as 'e2e4: 20' for each move, on standard "
             "output",
             *trouble->failure ? " (" : "", trouble->failure, *trouble->failure ? ")" : "");
    if (!searches && trouble->reply == REPLY_OK)
        answer_fail(trouble, REPLY_UNSUPPORTED, "",
                    "it answers neither a perft command nor 'go depth 1'; add 'go perft N' with a "
                    "line such as 'e2e4: 20' for each move, on standard output, and flush");
    return searches;
}

Subject *uci_open(const Subject *blank, Answer *trouble) {
    /* `go perft` is not first, since an engine that does not know it starts a search. */
    static const PerftCommand commands[] = {
        {"perft ", "", false},        {"divide ", "", false},       {"go perft ", "", true},
        {"perft divide ", "", false}, {"perft ", " divide", false}, {"perftdiv ", "", false},
        {"splitperft ", "", false},   {"split ", "", false},        {"perft depth ", "", false},
        {"perft_divide ", "", false}, {"dperft ", "", false},       {"go divide ", "", false},
    };
    static const CounterProtocol protocol = {pose, is_readyok, commands, COUNT_OF(commands)};
    static const SubjectMethods methods = {
        .ask = ask, .restart = counter_restart, .clone = clone, .close = counter_close};
    UciEngine *engine = allocate(1, sizeof *engine);
    Counter *counter = &engine->counter;
    counter->subject = *blank;
    counter->subject.methods = &methods;
    counter->protocol = &protocol;
    child_init(&counter->child, &counter->subject);
    if (meet(engine, trouble)) {
        counter_detect(counter, trouble);
        counter_describe(counter, "UCI");
        if (counter->command || settle_for_search(engine, trouble))
            return &counter->subject;
    }
    counter_close(&counter->subject);
    return NULL;
}
