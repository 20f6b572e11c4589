/* An engine that speaks the xboard protocol: shared by the file that holds the conversation and the
 * one that gets moves out of it. */
#ifndef HARNESS_SUBJECTS_XBOARD_H
#define HARNESS_SUBJECTS_XBOARD_H

#include "harness/subjects/answer.h"
#include "harness/subjects/counter.h"

typedef struct {
    Counter counter;
    HeldGame held;
    unsigned pings;
    bool usermove, wants_san, has_memory; /* its features */
    bool in_chess960;                     /* as the running process is set */
    bool exits_on_error, slow_to_start;
    bool game_over;           /* it has announced a result since the last set-up */
    const char *list_command; /* one that lists the legal moves, or NULL */
} Xboard;

/* Starts the process if need be, and brings its game to the end of the question's case. */
bool xboard_set_up(Xboard *engine, const Question *question, Answer *answer);

/* Sends a ping and reads up to its reply. A complaint on the way makes `answer` REPLY_REJECTED, or
 * REPLY_UNSUPPORTED if the engine holds the game to be over. With `listing`, the words that look
 * like moves are listed. */
bool xboard_settle(Xboard *engine, double timeout, bool listing, Answer *answer);

void xboard_send_move(Xboard *engine, const char *move);

/* ASK_ACCEPTS_MOVE. */
void xboard_ask_accepts(Xboard *engine, const Question *question, Answer *answer);

/* ASK_MOVES, from `list_command` or else by trying moves. */
void xboard_ask_moves(Xboard *engine, const Question *question, Answer *answer);

/* Finds out whether it rejects illegal moves and lists legal ones, and sets the topics. */
void xboard_detect_moves(Xboard *engine, Answer *scratch);

#endif
