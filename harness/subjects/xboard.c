#include "harness/subjects/xboard.h"

#include "harness/subjects/kinds.h"
#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/san.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Moves, and blank lines, sent at a time: GNU Chess overflows when 4 kB of input are waiting. */
enum { MOVES_A_PING = 64 };
static const int nudges[] = {16, 64, 3800};
static const double NUDGE_SECONDS = 0.05;
enum { STARTS = 10 };

static void send_ping(Xboard *engine) {
    child_sendf(&engine->counter.child, "ping %u\n", ++engine->pings);
}

/* The number tells it from GNU Chess's second answer to an earlier ping. An engine without `ping`
 * serves as well by quoting it in an error. */
static bool is_pong(Counter *counter, const char *line) {
    const char *word = strstr(line, "pong ");
    word = word ? word : strstr(line, "ping ");
    return word && strtoul(word + strlen("pong "), NULL, 10) == ((Xboard *)counter)->pings;
}

static bool begins_with_any(const char *line, const char *const prefixes[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strncasecmp(line, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static bool is_complaint(const char *line) {
    static const char *const prefixes[] = {"illegal", "invalid", "error", "tellusererror"};
    return begins_with_any(line, prefixes, COUNT_OF(prefixes));
}

static bool is_result(const char *line) {
    static const char *const prefixes[] = {"1-0", "0-1", "1/2-1/2"};
    return begins_with_any(line, prefixes, COUNT_OF(prefixes));
}

static void list_moves_in(const char *line, Answer *answer) {
    for (size_t length; (length = next_word(&line)) > 0; line += length)
        if (token_kind(line, length) >= TOKEN_SHORT_MOVE)
            answer_list(answer, line, length);
}

bool xboard_settle(Xboard *engine, double timeout, bool listing, Answer *answer) {
    Child *child = &engine->counter.child;
    send_ping(engine);
    const double deadline = seconds_now() + timeout;
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE) {
        if (is_pong(&engine->counter, line))
            return answer->reply == REPLY_OK;
        engine->game_over |= is_result(line) || strstr(line, "game over");
        if (is_complaint(line) && answer->reply == REPLY_OK)
            answer_fail(answer, engine->game_over ? REPLY_UNSUPPORTED : REPLY_REJECTED, "rejected",
                        line);
        else if (listing)
            list_moves_in(line, answer);
    }
    engine->held.valid = false;
    if (event == CHILD_CLOSED && answer->reply != REPLY_OK && engine->exits_on_error)
        child_stop(child);
    else
        child_fail(child, event, answer);
    return false;
}

static void note_features(Xboard *engine, const char *line) {
    Subject *subject = &engine->counter.subject;
    if (!strstr(line, "feature "))
        return;
    subject->loads_fen |= strstr(line, " setboard=1") != NULL;
    engine->usermove |= strstr(line, " usermove=1") != NULL;
    engine->wants_san |= strstr(line, " san=1") != NULL;
    engine->has_memory |= strstr(line, " memory=1") != NULL;
    const char *variants = strstr(line, " variants=\"");
    subject->chess960 |= variants && strstr(variants, "fischerandom");
    const char *name = strstr(line, " myname=\"");
    if (name)
        sscanf(name, " myname=\"%127[^\"]", subject->name);
}

/* GNU Chess cannot finish starting while its input thread waits for a line, so a silent engine is
 * kept supplied with blank ones. */
static ChildEvent nudge(Xboard *engine, char **line) {
    Child *child = &engine->counter.child;
    child_send(child, "xboard\nprotover 2\n");
    send_ping(engine);
    ChildEvent event = child_read(child, seconds_now() + NUDGE_SECONDS, line);
    for (size_t round = 0; round < COUNT_OF(nudges) && event == CHILD_SILENT; round++) {
        for (int i = 0; i < nudges[round]; i++)
            child_send(child, "\n");
        event = child_read(child, seconds_now() + NUDGE_SECONDS, line);
    }
    return event;
}

/* Even so it may stay blocked, and only another start helps. The last start gets all the time that
 * is left, and an engine that needed it is not hurried again. */
static bool start(Xboard *engine, double deadline, ChildEvent *event, char **line, Answer *answer) {
    Child *child = &engine->counter.child;
    *event = CHILD_SILENT;
    for (int left = engine->slow_to_start ? 1 : STARTS; left > 0 && *event == CHILD_SILENT;
         left--) {
        if (!child_start_shell(child, engine->counter.subject.spec.target, NULL, answer))
            return false;
        *event = nudge(engine, line);
    }
    if (*event == CHILD_SILENT) {
        engine->slow_to_start = true;
        *event = child_read(child, deadline, line);
    }
    return true;
}

/* Only the first meeting takes in the features, so that what was learnt since then stands. */
static bool launch(Xboard *engine, bool first, Answer *answer) {
    Child *child = &engine->counter.child;
    const double deadline = child_start_deadline(child);
    bool ponged = false, more_features = false;
    ChildEvent event;
    char *line;
    engine->held.valid = engine->in_chess960 = false;
    if (!start(engine, deadline, &event, &line, answer))
        return false;
    /* Only now, since GNU Chess drops what it read ahead while it started. */
    child_send(child, engine->has_memory ? "memory 16\neasy\n" : "easy\n");
    child_send(child, "new\nforce\n");
    send_ping(engine);
    for (; event == CHILD_LINE; event = child_read(child, deadline, &line)) {
        if (first)
            note_features(engine, line);
        ponged |= is_pong(&engine->counter, line);
        more_features = (more_features || strstr(line, " done=0")) && !strstr(line, " done=1");
        if (ponged && !more_features)
            return true;
    }
    child_fail_to_greet(child, event, answer);
    return false;
}

void xboard_send_move(Xboard *engine, const char *move) {
    child_sendf(&engine->counter.child, "%s%s\n", engine->usermove ? "usermove " : "", move);
}

/* `new` clears an engine's tables, which is slow, so `setboard` goes without it where it can. */
static void send_start(Xboard *engine, const Case *test_case) {
    Child *child = &engine->counter.child;
    const bool from_start = case_is_from_start(test_case), chess960 = test_case->start.chess960;
    if (from_start || chess960 != engine->in_chess960 || engine->game_over)
        child_send(child, chess960 ? "new\nvariant fischerandom\nforce\n" : "new\nforce\n");
    engine->in_chess960 = chess960;
    engine->game_over = false;
    char fen[ARB_FEN_SIZE];
    if (!from_start)
        child_sendf(child, "setboard %s\n",
                    spell_fen(&engine->counter.subject, &test_case->start, fen));
}

bool xboard_set_up(Xboard *engine, const Question *question, Answer *answer) {
    const Subject *subject = &engine->counter.subject;
    const Case *test_case = &question->test_case;
    if (!child_is_running(&engine->counter.child) && !launch(engine, false, answer))
        return answer_unavailable(answer);
    const bool continues = held_game_continues(&engine->held, subject, question);
    const size_t first = continues ? engine->held.test_case.length : 0;
    engine->held.valid = false;
    if (!continues)
        send_start(engine, test_case);
    arb_state state;
    case_state_at(test_case, first, arb_bitboard(), &state);
    for (size_t ply = first; ply < test_case->length; ply++) {
        char move[ARB_SAN_SIZE];
        xboard_send_move(engine, engine->wants_san ? arb_san_write(&state, test_case->moves[ply],
                                                                   ARB_ENGLISH, move)
                                                   : spell_move(subject, test_case->start.chess960,
                                                                test_case->moves[ply], move));
        arb_play(&state, test_case->moves[ply], &state);
        if ((ply + 1) % MOVES_A_PING == 0 &&
            !xboard_settle(engine, question->timeout, false, answer))
            return false;
    }
    if ((!continues || first < test_case->length) &&
        !xboard_settle(engine, question->timeout, false, answer))
        return false;
    held_game_set(&engine->held, subject, test_case);
    answer->case_accepted = true;
    return true;
}

static bool pose(Counter *counter, const Question *question, Answer *answer) {
    if (!xboard_set_up((Xboard *)counter, question, answer))
        return false;
    counter_send_command(counter, question->depth);
    send_ping((Xboard *)counter);
    return true;
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    Xboard *engine = (Xboard *)subject;
    if (question->topic == ASK_ACCEPTS_MOVE)
        xboard_ask_accepts(engine, question, answer);
    else if (question->topic == ASK_MOVES && !engine->counter.layout.has_rows)
        xboard_ask_moves(engine, question, answer);
    else
        counter_ask(&engine->counter, question, answer);
}

static Subject *clone(const Subject *subject) {
    Xboard *engine = counter_clone(subject, sizeof *engine);
    engine->held = (HeldGame){0};
    return &engine->counter.subject;
}

static void close_engine(Subject *subject) {
    case_free(&((Xboard *)subject)->held.test_case);
    counter_close(subject);
}

static void describe(Xboard *engine) {
    Subject *subject = &engine->counter.subject;
    const bool divides = engine->counter.layout.has_rows;
    counter_describe(&engine->counter, "xboard");
    const size_t length = strlen(subject->dialect);
    if (subject_answers(subject, ASK_MOVES) && !divides)
        snprintf(subject->dialect + length, sizeof subject->dialect - length, ", moves from %s",
                 engine->list_command ? engine->list_command : "trying each");
    if (*subject->caveat || (divides && subject->loads_fen))
        return;
    snprintf(
        subject->caveat, sizeof subject->caveat, "%s%s",
        subject->loads_fen ? "" : "it has no 'setboard', so all cases are games from the start; ",
        divides ? "add that to reach rare situations"
                : "few positions a second can be checked without a divide; add 'divide N' with "
                  "a line such as 'e2e4 20' for each move");
}

Subject *xboard_open(const Subject *blank, Answer *trouble) {
    static const PerftCommand commands[] = {
        {"perft ", "", false},
        {"divide ", "", false},
        {"perft ", " 1", false}, /* SjaakII's depth to print */
        {"perft divide ", "", false},
    };
    static const CounterProtocol protocol = {pose, is_pong, commands, COUNT_OF(commands)};
    static const SubjectMethods methods = {
        .ask = ask, .restart = counter_restart, .clone = clone, .close = close_engine};
    Xboard *engine = allocate(1, sizeof *engine);
    Subject *subject = &engine->counter.subject;
    *subject = *blank;
    subject->methods = &methods;
    subject->loads_fen = false;
    subject->spelling.castling960 = CASTLING_LETTERS;
    engine->counter.protocol = &protocol;
    child_init(&engine->counter.child, subject);
    if (launch(engine, true, trouble)) {
        subject->chess960 &= subject->loads_fen;
        counter_detect(&engine->counter, trouble);
        xboard_detect_moves(engine, trouble);
        describe(engine);
        if (subject->topics)
            return subject;
        answer_fail(trouble, interrupted() ? REPLY_INTERRUPTED : REPLY_UNSUPPORTED, "",
                    "it neither answers 'perft N' nor says 'Illegal move' to one");
    }
    close_engine(subject);
    return NULL;
}
