#include "harness/subjects/uci_engine.h"

#include "harness/subjects/answer.h"
#include "harness/subjects/kinds.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Some engines clear their table for each position, and a search of one ply needs little of it. */
enum { SMALL_HASH = 16, TINY_HASH = 2 };
static const double SECONDS_FOR_UCIOK = 1, SECONDS_FOR_READYOK = 1;

static bool ends_with(const char *line, const char *word) {
    const size_t length = strlen(line), tail = strlen(word);
    return length >= tail && strcmp(line + length - tail, word) == 0;
}

static void send_isready(Counter *counter) {
    child_send(&counter->child, "isready\n");
}

/* It may follow a prompt or half a line. */
static bool is_readyok(Counter *counter, const char *line) {
    (void)counter;
    return ends_with(line, "readyok");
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

static void note_introduction(UciEngine *engine, char *line) {
    Subject *subject = &engine->counter.subject;
    squeeze_spaces(line);
    if (strstr(line, "id name "))
        snprintf(subject->name, sizeof subject->name, "%s", text_after(line, "id name "));
    if (strstr(line, "option name "))
        note_option(engine, text_after(line, "option name "));
    engine->says_uciok |= ends_with(line, "uciok");
}

static ChildEvent await(UciEngine *engine, const char *word, double deadline) {
    ChildEvent event;
    char *line;
    while ((event = child_read(&engine->counter.child, deadline, &line)) == CHILD_LINE) {
        note_introduction(engine, line);
        if (ends_with(line, word))
            break;
    }
    return event;
}

static bool request(UciEngine *engine, const char *command, const char *reply, double deadline,
                    Answer *answer) {
    child_send(&engine->counter.child, command);
    const ChildEvent event = await(engine, reply, deadline);
    if (event != CHILD_LINE)
        child_fail(&engine->counter.child, event, answer);
    return event == CHILD_LINE;
}

bool uci_synchronise(UciEngine *engine, double deadline, Answer *answer) {
    return engine->lacks_isready || request(engine, "isready\n", "readyok", deadline, answer);
}

static bool configure(UciEngine *engine, Answer *answer) {
    Child *child = &engine->counter.child;
    const UciOption *hash = uci_option(engine, "Hash");
    const long long wanted =
        subject_answers(&engine->counter.subject, ASK_BEST_MOVE) ? TINY_HASH : SMALL_HASH;
    if (hash && strtoll(hash->default_value, NULL, 10) > wanted && hash->min <= SMALL_HASH)
        child_sendf(child, "setoption name %s value %lld\n", hash->name,
                    hash->min > wanted ? hash->min : wanted);
    child_send(child, "ucinewgame\n");
    return uci_synchronise(engine, child_start_deadline(child), answer);
}

static bool launch(UciEngine *engine, Streams streams, bool greeted, Answer *answer) {
    const UciOption *chess960 = uci_option(engine, "UCI_Chess960");
    engine->in_chess960 = chess960 && strcmp(chess960->default_value, "true") == 0;
    engine->greeted = greeted;
    return counter_launch(&engine->counter, streams, answer);
}

static bool greet(UciEngine *engine, Answer *answer) {
    Child *child = &engine->counter.child;
    if (!engine->says_uciok)
        child_send(child, "uci\n");
    else if (!request(engine, "uci\n", "uciok", child_start_deadline(child), answer))
        return false;
    return configure(engine, answer);
}

static bool start(UciEngine *engine, Streams streams, bool greeted, Answer *answer) {
    const Child *child = &engine->counter.child;
    if (child_is_running(child) && streams_equal(child->wanted, streams) &&
        engine->greeted == greeted)
        return true;
    return (launch(engine, streams, greeted, answer) && (!greeted || greet(engine, answer))) ||
           answer_unavailable(answer);
}

/* As a GUI would connect it, if that works at all. */
static Streams streams_for_play(const UciEngine *engine) {
    return (Streams){.terminal = engine->counter.subject.needs_terminal};
}

bool uci_start(UciEngine *engine, Answer *answer) {
    return start(engine, streams_for_play(engine), true, answer);
}

/* Reads up to `readyok`, or to counts for the start position at depth 2 if they come first. */
static ChildEvent await_readyok_or_counts(UciEngine *engine, double deadline, bool *counted) {
    Child *child = &engine->counter.child;
    Text output = {0};
    ChildEvent event = CHILD_LINE;
    char *line;
    *counted = false;
    while (!*counted && (event = child_read(child, deadline, &line)) == CHILD_LINE &&
           !is_readyok(&engine->counter, line)) {
        note_introduction(engine, line);
        if (!strstr(line, "option ") && output.length < CHILD_ERRORS_SIZE)
            text_printf(&output, "%s\n", line);
        *counted = shows_counts(text_string(&output));
    }
    text_free(&output);
    return event;
}

/* Small engines leave out `uciok`, and some know perft but not `isready`. Commands are read in
 * order, so whichever is answered first tells those from an engine that is slow to start. */
static bool meet(UciEngine *engine, Answer *trouble) {
    Counter *counter = &engine->counter;
    Child *child = &counter->child;
    const double began = seconds_now(), deadline = child_start_deadline(child);
    if (!launch(engine, streams_for_play(engine), true, trouble))
        return false;
    child_send(child, "uci\n");
    ChildEvent event = await(engine, "uciok", began + SECONDS_FOR_UCIOK);
    if (event <= CHILD_SILENT) {
        send_isready(counter);
        event = await(engine, "readyok", seconds_now() + SECONDS_FOR_READYOK);
    }
    if (event == CHILD_LINE) {
        counter->start_seconds = seconds_now() - began;
        /* Two lines at once. A busy machine may make it look deaf, which costs only speed. */
        child_send(child, "position startpos\nisready\n");
        counter->subject.reads_one_line =
            await(engine, "readyok", seconds_now() + SECONDS_FOR_READYOK) == CHILD_SILENT;
        if (counter->subject.reads_one_line)
            child_stop(child);
        return !child_is_running(child) || configure(engine, trouble);
    }
    if (event == CHILD_SILENT) {
        const double sent = seconds_now();
        child_send(child, "position startpos\nperft 2\ndivide 2\ngo perft 2\n");
        event = await_readyok_or_counts(engine, deadline, &engine->lacks_isready);
        counter->fenceless = engine->lacks_isready;
        counter->start_seconds = seconds_now() - sent;
    }
    if (event == CHILD_LINE)
        child_stop(child);
    else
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

static void set_variant(UciEngine *engine, bool chess960) {
    const UciOption *option = uci_option(engine, "UCI_Chess960");
    if (option && chess960 != engine->in_chess960)
        child_sendf(&engine->counter.child, "setoption name %s value %s\n", option->name,
                    chess960 ? "true" : "false");
    engine->in_chess960 = chess960;
}

static void send_position(UciEngine *engine, const Case *test_case) {
    Text command = {0};
    uci_add_position(&engine->counter.subject, test_case, &command);
    text_add(&command, "\n");
    child_send(&engine->counter.child, command.data);
    text_free(&command);
}

bool uci_send_position(UciEngine *engine, const Case *test_case, Answer *answer) {
    if (!uci_start(engine, answer))
        return false;
    set_variant(engine, test_case->start.chess960);
    send_position(engine, test_case);
    return true;
}

static bool pose(Counter *counter, const Question *question, Answer *answer) {
    UciEngine *engine = (UciEngine *)counter;
    if (!start(engine, counter->streams, !engine->counts_before_handshake, answer))
        return false;
    set_variant(engine, question->test_case.start.chess960);
    if (!counter_takes_fen(counter))
        send_position(engine, &question->test_case);
    counter_send_command(counter, question);
    return true;
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    if (question->topic == ASK_BEST_MOVE)
        uci_ask_best_move((UciEngine *)subject, question, answer);
    else
        counter_ask((Counter *)subject, question, answer);
}

static Subject *clone(const Subject *subject) {
    return counter_clone(subject, sizeof(UciEngine));
}

/* Some engines start in a console mode that has perft, and leave it for good at `uci`. */
static bool may_count_before_handshake(UciEngine *engine) {
    Child *child = &engine->counter.child;
    Answer *scratch = allocate(1, sizeof *scratch);
    bool counted = false;
    if (launch(engine, (Streams){.terminal = true, .merges_errors = true}, false, scratch)) {
        child_send(child, "perft 2\ndivide 2\nuci\nisready\n");
        await_readyok_or_counts(engine, seconds_now() + 1 + 2 * engine->counter.start_seconds,
                                &counted);
    }
    child_stop(child);
    free(scratch);
    return counted;
}

static void detect_perft(UciEngine *engine, Answer *trouble) {
    Counter *counter = &engine->counter;
    const Streams streams = counter->streams;
    counter_detect(counter, trouble);
    if (*counter->command || interrupted() ||
        !(counter->subject.spec.perft || may_count_before_handshake(engine)))
        return;
    /* The first trouble is the one to tell. */
    Answer *scratch = allocate(1, sizeof *scratch);
    counter->fenceless = counter->streams.terminal = engine->counts_before_handshake = true;
    counter->is_guesswork = !counter->subject.spec.perft;
    counter_detect(counter, scratch);
    free(scratch);
    if (*counter->command) {
        counter->subject.chess960 = false;
        return;
    }
    counter->fenceless = engine->lacks_isready;
    counter->streams = streams;
    engine->counts_before_handshake = false;
}

Subject *uci_open(const Subject *blank, Answer *trouble) {
    /* `go perft` is not first, since an engine that does not know it starts a search. */
    static const char *const commands[] = {
        "perft {depth}",        "divide {depth}",       "go perft {depth}",
        "perft divide {depth}", "perft {depth} divide", "perftdiv {depth}",
        "splitperft {depth}",   "split {depth}",        "perft depth {depth}",
        "perft_divide {depth}", "dperft {depth}",       "go divide {depth}",
        "perft {depth} {fen}",
    };
    static const CounterProtocol protocol = {pose, send_isready, is_readyok, commands,
                                             COUNT_OF(commands)};
    static const SubjectMethods methods = {.ask = ask,
                                           .ask_many = counter_ask_many,
                                           .restart = counter_restart,
                                           .clone = clone,
                                           .close = counter_close};
    UciEngine *engine = allocate(1, sizeof *engine);
    Counter *counter = &engine->counter;
    counter->subject = *blank;
    counter->subject.methods = &methods;
    counter->protocol = &protocol;
    counter->streams = streams_for_play(engine);
    child_init(&counter->child, &counter->subject);
    if (meet(engine, trouble)) {
        counter->subject.chess960 = uci_option(engine, "UCI_Chess960") != NULL;
        detect_perft(engine, trouble);
        counter_describe(counter, engine->counts_before_handshake ? "UCI, before 'uci'" : "UCI");
        if (*counter->command)
            return &counter->subject;
        const bool searches = !blank->spec.perft && uci_detect_search(engine);
        if (counter_settle_for_search(counter, searches, trouble))
            return &counter->subject;
    }
    counter_close(&counter->subject);
    return NULL;
}
