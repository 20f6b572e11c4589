/* The move that a UCI engine picks in a short search. */
#include "harness/subjects/answer.h"
#include "harness/subjects/uci_engine.h"
#include "harness/support/memory.h"
#include "harness/support/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ways to keep a search short, those that do not depend on the clock first. Each word is followed
 * by `per_ply` times the square of the depth that is wanted or, without one, by that depth. */
static const struct {
    const char *words[2];
    unsigned per_ply;
} limits[] = {{{"depth"}, 0}, {{"nodes"}, 500}, {{"movetime"}, 5}, {{"wtime", "btime"}, 200}};

/* Among many queens, even one ply can take minutes. */
static const double SECONDS_TO_SEARCH = 0.5, SECONDS_TO_STOP = 1;

static void send_go(UciEngine *engine, const Question *question) {
    const unsigned depth = question->depth ? question->depth : 1;
    const unsigned per_ply = limits[engine->search_limit].per_ply;
    const char *const *words = limits[engine->search_limit].words;
    Text command = {0};
    text_add(&command, "go");
    for (size_t i = 0; i < COUNT_OF(limits->words) && words[i]; i++)
        text_printf(&command, " %s %u", words[i], per_ply ? per_ply * depth * depth : depth);
    text_printf(&command, "%s%s\n", *question->text ? " searchmoves " : "", question->text);
    child_send(&engine->counter.child, command.data);
    text_free(&command);
}

/* What follows the word `bestmove`, or NULL. Unknown words before it are skipped. */
static const char *after_bestmove(const char *line) {
    const char *found = strstr(line, "bestmove");
    return found && !strstr(line, "info string") ? found + strlen("bestmove") : NULL;
}

/* Many engines give a mate as a very large number. */
static bool is_winning_score(const char *score) {
    enum { MORE_THAN_ALL_PIECES = 9000 };
    const bool is_mate = starts_with(score, " score mate ");
    const long value = strtol(score + strcspn(score, "-0123456789"), NULL, 10);
    return value > (is_mate ? 0 : MORE_THAN_ALL_PIECES);
}

static void take_move(const Case *test_case, const char *text, Answer *answer) {
    char move[MOVE_TEXT_SIZE] = "";
    sscanf(text, "%15s", move);
    arb_state state;
    case_state_at(test_case, test_case->length, arb_bitboard(), &state);
    /* UCI leaves open what a finished game gets, and Ethereal repeats its last move. */
    const bool none = arb_count(&state, 1) == 0 ||
                      token_kind(move, strlen(move)) < TOKEN_SHORT_MOVE ||
                      strncmp(move, move + 2, 2) == 0;
    snprintf(answer->text, sizeof answer->text, "%s", none ? "" : move);
    answer->case_accepted = true;
}

/* Returns whether it had to be stopped. */
static bool search(UciEngine *engine, const Question *question, double seconds, Answer *answer) {
    Child *child = &engine->counter.child;
    if (!uci_send_position(engine, &question->test_case, answer))
        return false;
    send_go(engine, question);
    double deadline = seconds_now() + seconds;
    for (bool stopped = false;;) {
        char *line;
        const ChildEvent event = child_read(child, deadline, &line);
        if (event == CHILD_SILENT && !stopped) {
            stopped = true;
            child_send(child, "stop\n");
            deadline = seconds_now() + SECONDS_TO_STOP;
            continue;
        }
        if (event == CHILD_SILENT) { /* a long search breaks no Law */
            child_stop(child);
            answer->reply = REPLY_UNSUPPORTED;
        } else if (event != CHILD_LINE) {
            child_fail(child, event, answer);
        } else if (after_bestmove(line)) {
            take_move(&question->test_case, after_bestmove(line), answer);
        } else {
            if (strstr(squeeze_spaces(line), " score "))
                answer->announces_win = is_winning_score(strstr(line, " score "));
            continue;
        }
        return stopped;
    }
}

void uci_ask_best_move(UciEngine *engine, const Question *question, Answer *answer) {
    /* The move of a search that was cut off shows nothing, and the `stop` may still be unread. */
    if (search(engine, question, SECONDS_TO_SEARCH + engine->search_seconds, answer) &&
        answer->reply == REPLY_OK) {
        child_stop(&engine->counter.child);
        answer->reply = REPLY_UNSUPPORTED;
    }
}

/* Seconds for a search of a position that no book has; INFINITY if it did not end by itself. */
static double time_search(UciEngine *engine, double patience, Answer *scratch) {
    Question question = {ASK_BEST_MOVE, .depth = 1};
    arb_fen_read("6k1/5pp1/8/8/8/8/1PP5/1K1N4 w - - 0 1", ARB_STANDARD, &question.test_case.start,
                 NULL, NULL);
    answer_reset(scratch);
    if (!uci_start(engine, scratch))
        return INFINITY;
    const double began = seconds_now();
    if (!search(engine, &question, patience, scratch) && scratch->reply == REPLY_OK)
        return seconds_now() - began;
    child_stop(&engine->counter.child);
    return INFINITY;
}

bool uci_detect_search(UciEngine *engine) {
    const double patiences[] = {SECONDS_TO_SEARCH, engine->counter.subject.spec.timeout};
    Answer *scratch = allocate(1, sizeof *scratch);
    double seconds = INFINITY;
    child_stop(&engine->counter.child); /* the commands that it did not know may have upset it */
    for (size_t round = 0; round < COUNT_OF(patiences) && isinf(seconds); round++) {
        for (size_t i = 0; i < COUNT_OF(limits) && isinf(seconds) && !interrupted(); i++) {
            engine->search_limit = i;
            seconds = time_search(engine, patiences[round], scratch);
        }
    }
    free(scratch);
    child_stop(&engine->counter.child); /* the next process is set up for short searches */
    engine->search_seconds = 2 * seconds;
    return !isinf(seconds);
}
