#include "harness/subjects/xboard.h"

#include "harness/subjects/kinds.h"
#include "harness/subjects/protocol.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <arbiter/position.h>
#include <arbiter/san.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* GNU Chess overflows when 4 kB of input are waiting. */
enum { MOVES_A_FENCE = 64 };

/* A long search breaks no Law, and `st 1` allows a second. */
static const double SECONDS_TO_SEARCH = 3;

static bool is_result(const char *line) {
    return starts_with(line, "1-0") || starts_with(line, "0-1") || starts_with(line, "1/2-1/2");
}

/* The last two are from before version 2: "1. ... e7e5" and "My move is: e7e5". */
const char *xboard_move_in(const char *line) {
    int skipped = 0;
    sscanf(line, " move %n", &skipped);
    sscanf(line, " %*[0-9.] ... %n", &skipped);
    sscanf(line, " My move is%*[ :]%n", &skipped);
    const char *move = line + skipped;
    return skipped && token_kind(move, strcspn(move, " \t")) >= TOKEN_SHORT_MOVE ? move : NULL;
}

static void list_moves_in(const char *line, Answer *answer) {
    for (size_t length; (length = next_word(&line)) > 0; line += length)
        if (token_kind(line, length) >= TOKEN_SHORT_MOVE)
            answer_list(answer, line, length);
}

bool xboard_settle(Xboard *engine, double timeout, bool listing, Answer *answer) {
    Child *child = &engine->counter.child;
    if (engine->fence == FENCE_NONE)
        return true;
    xboard_send_fence(&engine->counter);
    const double deadline = seconds_now() + timeout;
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE) {
        if (xboard_is_fence(&engine->counter, squeeze_spaces(line)))
            return answer->reply == REPLY_OK;
        engine->game_over |= is_result(line) || strstr(line, "game over");
        if (xboard_is_complaint(line) && answer->reply == REPLY_OK)
            answer_fail(answer, engine->game_over ? REPLY_UNSUPPORTED : REPLY_REJECTED, "rejected",
                        line);
        else if (listing)
            list_moves_in(line, answer);
    }
    engine->held.valid = false;
    if (event == CHILD_CLOSED && answer->reply != REPLY_OK &&
        engine->counter.subject.exits_on_error)
        child_stop(child);
    else
        child_fail(child, event, answer);
    return false;
}

void xboard_send_move(Xboard *engine, const char *move) {
    child_sendf(&engine->counter.child, "%s%s\n", engine->features.usermove ? "usermove " : "",
                move);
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
    const bool running = child_is_running(&engine->counter.child);
    const bool continues = running && held_game_continues(&engine->held, subject, question);
    const bool used_up = !continues && engine->has_played && !engine->features.reuse;
    if ((!running || used_up) && !xboard_launch(engine, answer))
        return answer_unavailable(answer);
    engine->has_played = true;
    const size_t first = continues ? engine->held.test_case.length : 0;
    engine->held.valid = false;
    if (!continues)
        send_start(engine, test_case);
    arb_state state;
    case_state_at(test_case, first, arb_bitboard(), &state);
    for (size_t ply = first; ply < test_case->length; ply++) {
        char move[ARB_SAN_SIZE];
        xboard_send_move(
            engine,
            engine->features.san
                ? arb_san_write(&state, test_case->moves[ply], ARB_ENGLISH, move)
                : spell_move(subject, test_case->start.chess960, test_case->moves[ply], move));
        arb_play(&state, test_case->moves[ply], &state);
        if ((ply + 1) % MOVES_A_FENCE == 0 &&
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
    Xboard *engine = (Xboard *)counter;
    if (!counter_takes_fen(counter)) {
        if (!xboard_set_up(engine, question, answer))
            return false;
    } else if (!child_is_running(&counter->child) && !xboard_launch(engine, answer)) {
        return answer_unavailable(answer);
    }
    engine->held.valid &= !counter_takes_fen(counter);
    counter_send_command(counter, question);
    return true;
}

/* An engine may resign or claim a draw instead, which is no answer to compare. */
static void ask_best_move(Xboard *engine, const Question *question, Answer *answer) {
    Child *child = &engine->counter.child;
    if (!xboard_set_up(engine, question, answer))
        return;
    engine->held.valid = false;
    child_sendf(child, "st 1\nsd %u\ngo\n", question->depth ? question->depth : 1);
    const double deadline = seconds_now() + SECONDS_TO_SEARCH;
    ChildEvent event;
    char *line;
    while ((event = child_read(child, deadline, &line)) == CHILD_LINE && !is_result(line) &&
           !starts_with(line, "resign")) {
        if (xboard_move_in(line)) {
            sscanf(xboard_move_in(line), "%15s", answer->text);
            /* Only a fence tells this game's last words, such as a result, from the next one's. */
            if (engine->fence == FENCE_NONE)
                child_stop(child);
            else
                child_send(child, "force\n");
            engine->game_over = true;
            return;
        }
    }
    if (event > CHILD_SILENT) {
        child_fail(child, event, answer);
    } else {
        child_stop(child);
        answer->reply = REPLY_UNSUPPORTED;
    }
}

static bool searches(Xboard *engine) {
    const Question question = {ASK_BEST_MOVE, .test_case = {.start = arb_start_position()},
                               .timeout = engine->counter.subject.spec.timeout};
    Answer *answer = allocate(1, sizeof *answer);
    ask_best_move(engine, &question, answer);
    const bool moved = answer->reply == REPLY_OK;
    free(answer);
    return moved;
}

static void ask(Subject *subject, const Question *question, Answer *answer) {
    Xboard *engine = (Xboard *)subject;
    if (question->topic == ASK_ACCEPTS_MOVE)
        xboard_ask_accepts(engine, question, answer);
    else if (question->topic == ASK_BEST_MOVE)
        ask_best_move(engine, question, answer);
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
    counter_describe(&engine->counter, engine->features.any ? "xboard" : "xboard version 1");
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

static bool detect(Xboard *engine, Answer *trouble) {
    Counter *counter = &engine->counter;
    Subject *subject = &counter->subject;
    subject->chess960 &= engine->features.setboard;
    subject->loads_fen =
        engine->features.setboard || (subject->spec.perft && strstr(subject->spec.perft, "{fen}"));
    counter_detect(counter, trouble);
    if (subject->spec.perft && !*counter->command)
        return counter_settle_for_search(counter, false, trouble);
    if (engine->fence != FENCE_NONE && (engine->features.setboard || !subject->loads_fen))
        xboard_detect_moves(engine);
    const bool usable =
        subject->topics || counter_settle_for_search(counter, searches(engine), trouble);
    describe(engine);
    return usable;
}

Subject *xboard_open(const Subject *blank, Answer *trouble) {
    /* The 1 is SjaakII's depth to print. */
    static const char *const commands[] = {"perft {depth}", "divide {depth}", "perft {depth} 1",
                                           "perft divide {depth}"};
    static const CounterProtocol protocol = {pose, xboard_send_fence, xboard_is_fence, commands,
                                             COUNT_OF(commands)};
    static const SubjectMethods methods = {
        .ask = ask, .restart = counter_restart, .clone = clone, .close = close_engine};
    Xboard *engine = allocate(1, sizeof *engine);
    Subject *subject = &engine->counter.subject;
    *subject = *blank;
    subject->methods = &methods;
    subject->spelling.castling960 = CASTLING_LETTERS;
    engine->counter.protocol = &protocol;
    engine->counter.streams.terminal = subject->needs_terminal;
    child_init(&engine->counter.child, subject);
    if (xboard_meet(engine, trouble) && detect(engine, trouble))
        return subject;
    close_engine(subject);
    return NULL;
}
